"""The rest of the game: rules, die, pieces, solutions and box; and worksheets for a class."""
