"""The files that we write, and promise to open in every later release."""
