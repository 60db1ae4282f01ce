"""The web page. It sends messages and reads events; it never runs the graph."""
