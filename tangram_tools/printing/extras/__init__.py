"""Outputs for other uses: a print shop, a virtual table, a classroom and a browser."""
