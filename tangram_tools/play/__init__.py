"""Playing on a screen. The workshop uses the browser code in `static/` too."""
