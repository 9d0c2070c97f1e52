"""Sheets of cards, and the alignment of their backs with their fronts."""
