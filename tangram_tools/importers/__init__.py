"""Other people's files, behind one loader."""
