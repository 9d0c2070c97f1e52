"""Pieces, outlines and the checker. Lengths are in units: the small triangle's leg is 1."""
