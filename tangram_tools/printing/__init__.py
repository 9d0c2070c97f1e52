"""Paper: cards, sheets, the kit and other outputs. Lengths are in millimetres."""
