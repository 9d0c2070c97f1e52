"""Outputs that are not for a home printer: a print shop, a virtual table and a browser."""
