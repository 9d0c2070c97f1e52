"""What a user asks for, whole: one function for each thing, for any front end.

Results are plain values, and those that scripts read have `as_json`. Whatever makes a file can
return its bytes instead. To follow or cancel the work, call it within `progress.watched`.
"""
