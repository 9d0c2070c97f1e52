"""Cards, decks, the rules of the race, and play-testing."""
