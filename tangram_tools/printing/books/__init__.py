"""Figures on numbered pages: the puzzle book, the booklet and worksheets."""
