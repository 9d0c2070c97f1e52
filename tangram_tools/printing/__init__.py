"""Everything that goes on paper. Lengths are in millimetres.

`order.py` checks a deck and its options, and `job.py` makes the files that they ask for:

- `cards/`: one side of one card
- `sheets/`: cards on a sheet, with their backs behind their fronts
- `kit/`: the rest of the game. `kit/game.py` lists its parts, and says how to add one.
- `books/`: the puzzle book, the booklet and worksheets
- `exports/`: files for a print shop, a cutting machine, a virtual table and a browser
"""
