"""From figures to a fair deck."""
