"""The plane: rings, outlines and contacts. Lengths are in units, in which a figure has area 8."""
