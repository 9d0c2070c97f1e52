"""The rest of the game: rules, solutions, box, die and pieces. Start at game.py."""
