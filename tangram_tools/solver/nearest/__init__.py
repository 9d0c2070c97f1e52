"""The nearest fit to an outline that is not exact: searching loosely, polishing and settling."""
