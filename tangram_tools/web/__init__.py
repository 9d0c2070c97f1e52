"""The workshop: a page in the user's browser, on a folder of their files. See docs/workshop.md.

It only presents what `app` does. `views/` answers the calls of each screen of `static/`.
"""
