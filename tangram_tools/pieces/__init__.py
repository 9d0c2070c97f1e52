"""A piece set, and ways to lay it."""
