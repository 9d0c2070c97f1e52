"""Everything that is drawn: figures, cards, sheets and the kit. Lengths are in millimetres."""
