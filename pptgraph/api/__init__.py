"""The HTTP API. Like the page and the command line, it only submits commands and follows events."""
