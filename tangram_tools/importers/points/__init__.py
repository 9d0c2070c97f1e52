"""Figures given as coordinates: point lists and well-known text."""
