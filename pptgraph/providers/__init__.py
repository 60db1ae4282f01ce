"""Chat, search and pictures: the only code that calls out."""
