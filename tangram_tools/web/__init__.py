"""The workshop: a browser page for working on a folder of files. See docs/workshop.md.

The work itself is done by `app`. Each screen in `static/` calls the functions in `views/`.
"""
