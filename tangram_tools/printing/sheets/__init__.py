"""Sheets of cards, and getting their backs behind their fronts."""
