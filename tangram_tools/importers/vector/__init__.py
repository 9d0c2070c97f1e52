"""From painted shapes to figures. SVG and PDF share this."""
