"""Presentations that people already have: their slides are read, changed in place, and put into a new file."""
