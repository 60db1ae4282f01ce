"""What REFRESH and RECHECK share, and what is said of their work."""
