"""PDF: each page is read as a drawing if it can be, and else as a picture."""
