"""From placed shapes to files."""
