"""One side of one card."""
