"""How a deck looks: colours, fonts, and the frames that slides are drawn in."""
