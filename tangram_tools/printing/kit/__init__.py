"""The rest of the game: rules, die, pieces, solutions, box and worksheets."""
