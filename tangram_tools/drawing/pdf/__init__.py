"""The canvas's own SVG, said again in PDF. pydyf writes the file's structure."""
