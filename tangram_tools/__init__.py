"""Verify tangram figures, compose fair decks, and print the cards."""
