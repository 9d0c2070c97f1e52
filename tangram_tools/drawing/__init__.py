"""Drawing for screen and paper: canvas, lettering, colours, pictures, charts. Lengths are in mm."""
