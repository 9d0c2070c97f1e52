"""Check that the library's figures can be named, unprompted, from their silhouettes alone.

    python scripts/blind_check.py quiz FOLDER SEED [NAME...]   numbered silhouettes, shuffled
    python scripts/blind_check.py mark FOLDER SEED [NAME...]   from FOLDER/answers.txt ("12 cat")

Whoever answers must be new to the library, and see only FOLDER. Marking enters each answer in
figures/blind-check.csv, as "named" if it is the figure's name and else as "unjudged": change each
of those to "synonym" or "missed". Without names, every pictorial figure is asked. Delete the row of
a figure that you redraw or rename: only the latest answer to the present figure counts.

A synonym is the same subject. That is a regional word ("truck"); the name with more or less said of
its pose or use ("person running" for runner, "rabbit" for Easter bunny); the plain common name
("shark" for great white shark); a kind of the subject ("T. rex" for roaring dinosaur); or a twin
that everyday speech confuses with it ("crow" for raven, "brontosaurus" for diplodocus). A wider
class is a miss ("bird" for robin, "tree" for oak), and so is a neighbour ("moose" for reindeer)
or a pose without its point ("person in a boat" for rower).
"""

import csv
import random
import sys
from pathlib import Path

from tangram_tools import read_figures
from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.notation.names import name_key
from tangram_tools.storage.library import every_figure

RESULTS = Path(__file__).parent.parent / "figures/blind-check.csv"
PER_SHEET = 16


def pictorial():
    """Plain geometric shapes have labels, not subjects, and a first series is too simple."""
    figures = (f for f in every_figure() if not f.piece_set.name.startswith("starter"))
    return [f for f in figures if f.theme != "shapes"]


def results():
    """Each figure's latest answer and mark, by name."""
    with RESULTS.open(encoding="utf-8", newline="") as stream:
        return {row["figure"]: row for row in csv.DictReader(stream)}


def recognised():
    return {name for name, row in results().items() if row["mark"] in ("named", "synonym")}


def quiz(folder, asked):
    folder.mkdir(parents=True, exist_ok=True)
    tiles = [Tile(str(number), figure.outline) for number, figure in asked.items()]
    for first in range(0, len(tiles), PER_SHEET):
        sheet = draw_tiles(tiles[first : first + PER_SHEET], "png")
        (folder / f"sheet-{first + 1:03}.png").write_bytes(sheet)


def mark(folder, asked):
    lines = (folder / "answers.txt").read_text(encoding="utf-8").strip().splitlines()
    answers = dict(line.split(maxsplit=1) for line in lines)
    rows = results() if RESULTS.exists() else {}
    for number, figure in asked.items():
        answer = answers[str(number)]
        given = "named" if name_key(answer) == name_key(figure.name) else "unjudged"
        rows[figure.name] = {"figure": figure.name, "answer": answer, "mark": given}
    with RESULTS.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, ["figure", "answer", "mark"], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows[f.name] for f in every_figure() if f.name in rows)


if __name__ == "__main__":
    job, folder, seed, *names = sys.argv[1:]
    figures = read_figures(*names) if names else pictorial()
    shuffled = random.Random(int(seed)).sample(figures, len(figures))
    {"quiz": quiz, "mark": mark}[job](Path(folder), dict(enumerate(shuffled, 1)))
