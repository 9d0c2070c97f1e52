"""Check that the library's figures can be named from their silhouettes alone.

    python scripts/blind_check.py quiz FOLDER SEED  writes silhouettes and questions.txt
    python scripts/blind_check.py mark FOLDER SEED  marks FOLDER/answers.txt ("12 cat" on each line)

Each question offers five names of the figure's theme. Whoever answers must see only FOLDER.
"""

import random
import sys
from pathlib import Path

from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.storage.library import library

PER_SHEET = 16


def questions(seed):
    rng = random.Random(seed)
    figures = library()
    for figure in rng.sample(figures, len(figures)):
        others = [f.name for f in figures if f.theme == figure.theme and f is not figure]
        yield figure, sorted([figure.name, *rng.sample(others, 4)])


def quiz(folder, asked):
    tiles = [Tile(str(number), figure.outline) for number, (figure, _) in asked.items()]
    for first in range(0, len(tiles), PER_SHEET):
        (folder / f"sheet-{first + 1:03}.png").write_bytes(
            draw_tiles(tiles[first : first + PER_SHEET], "png")
        )
    rows = (f"{number}: {' | '.join(names)}\n" for number, (_, names) in asked.items())
    (folder / "questions.txt").write_text("".join(rows))


def mark(folder, asked):
    rows = (folder / "answers.txt").read_text().strip().splitlines()
    answers = dict(row.split(maxsplit=1) for row in rows)
    missed = 0
    for number, (figure, _) in asked.items():
        if (answer := answers.get(str(number))) != figure.name:
            missed += 1
            print(f"{figure.theme}: {figure.name} was taken for {answer}")
    print(f"{len(asked) - missed} of {len(asked)} named ({1 - missed / len(asked):.1%})")


if __name__ == "__main__":
    job, folder, seed = sys.argv[1:]
    {"quiz": quiz, "mark": mark}[job](Path(folder), dict(enumerate(questions(int(seed)), 1)))
