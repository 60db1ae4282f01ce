"""The one service under the web page and the command line."""
