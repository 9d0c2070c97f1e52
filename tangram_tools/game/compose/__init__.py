"""Compose fair decks from figures, and edit them."""
