"""A user's .pptx or .potx, read into the same theme model as the built-in ones. No model is involved."""
