"""Marks on any surface: canvas, lettering, colours, pictures and charts. Lengths are in mm."""
