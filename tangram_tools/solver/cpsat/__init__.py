"""The engine that states the placement as constraints, and lets OR-Tools CP-SAT solve them."""
