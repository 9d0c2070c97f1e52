"""The operations that the front ends share: one function for each thing that a user can ask for.

Results are plain values, and those that scripts read have `as_json`. Anything that can be saved as
a file is also available as bytes. To follow or cancel the work, call it within `progress.watched`.
"""
