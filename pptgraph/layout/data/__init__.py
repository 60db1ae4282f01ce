"""Glyph widths and icons. The scripts in scripts/ rebuild the JSON files."""
