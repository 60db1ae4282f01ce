"""What a deck may cite, and which part of it a prompt gets."""
