"""Piece sets: defining them, laying their pieces, and checking solutions."""
