"""What a deck is made of: pure, typed, with no I/O."""
