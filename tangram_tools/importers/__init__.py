"""Readers for other programs' file formats, behind one loader."""
