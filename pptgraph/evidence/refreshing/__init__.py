"""Bringing a finished deck up to date with new files.

`pairing` and `columns` find what replaces what, `replacing` and `rerunning` give the new research, and `updating`
carries its figures into one slide. Nothing here calls a model.
"""
