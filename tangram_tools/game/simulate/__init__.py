"""Play-testing a deck."""
