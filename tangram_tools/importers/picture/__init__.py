"""Photos, scans and other pictures: all of our computer vision."""
