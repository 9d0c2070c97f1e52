"""How hard a figure is, and why."""
