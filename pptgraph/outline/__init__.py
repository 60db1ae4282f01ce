"""A Markdown outline or deck JSON, as a deck. No model is involved."""
