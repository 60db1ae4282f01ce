"""How a sketch is drawn: its parts are scaled into marks, each label takes the best spot, and both are coloured."""
