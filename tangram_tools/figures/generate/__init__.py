"""New figures from a seed."""
