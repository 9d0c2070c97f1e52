"""Named figures: rating them, making them exact, and generating new ones."""
