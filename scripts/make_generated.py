"""Write what is made from the library: its index, the gallery, the standard deck and its sheets.

    python -m scripts.make_generated index      after a figure or the rating changes
    python -m scripts.make_generated gallery    likewise
    python -m scripts.make_generated deck       to compose the standard deck anew
    python -m scripts.make_generated sheets     after that deck, or the cards' look, changes

A test fails while the index, the gallery's page or the sheets are stale.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import tangram_tools as tangram
from scripts.blind_check import recognised
from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.notation.names import slug
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.storage.library import INDEX, every_figure
from tangram_tools.storage.library_index import index_text

ROOT = Path(__file__).parent.parent
FAVOURITES = ("cat", "dog", "fox", "rabbit", "horse", "swan", "fish", "house", "rocket")
GRIM = {"battle axe", "dagger", "graveyard cross", "gravestone", "knife", "skull"}
"""Left out of the deck that every family gets first."""


def index():
    (ROOT / "figures" / INDEX).write_text(index_text(), encoding="utf-8", newline="\n")


def sections():
    """The classic figures by their main theme, and then each other set's."""
    found = {}
    for figure in sorted(every_figure(), key=lambda f: f.piece_set != CLASSIC):
        heading = figure.theme if figure.piece_set == CLASSIC else figure.piece_set.name
        found.setdefault(heading, []).append(figure)
    return found


def gallery_page():
    lines = [
        "# Gallery",
        "",
        f"The library's {len(every_figure())} figures, each under its main theme or its piece set. "
        "Any command takes their names, and `tangram show NAME` draws the pieces. "
        "`tangram list --theme NAME` gives their levels. "
        "`scripts/make_generated.py` writes this page.",
    ]
    for name in sections():
        lines += ["", f"## {name.capitalize()}", "", f"![{name}](gallery/{slug(name)}.svg)"]
    return "\n".join(lines) + "\n"


def gallery():
    (ROOT / "docs/gallery.md").write_text(gallery_page(), encoding="utf-8")
    for name, figures in sections().items():
        tiles = [Tile(figure.name, figure.outline) for figure in figures]
        (ROOT / f"docs/gallery/{slug(name)}.svg").write_bytes(draw_tiles(tiles, "svg"))


def subjects():
    """The figures that a fresh reader named, other than letters and geometric shapes."""
    named = recognised() - GRIM
    return [
        f for f in tangram.library() if f.name in named and f.theme not in ("letters", "shapes")
    ]


def deck():
    request = tangram.DeckRequest(cards=30, seed=1, include=tangram.read_figures(*FAVOURITES))
    made = tangram.new_deck(subjects(), request, jobs=None)
    tangram.write_deck(made.deck, ROOT / "cards/standard.toml", force=True)


def sheets():
    with tempfile.TemporaryDirectory() as folder:
        for path in tangram.print_deck(tangram.read_deck(), folder).files:
            if path.suffix in (".pdf", ".svg"):
                shutil.copy(path, ROOT / "cards")


if __name__ == "__main__":
    for job in sys.argv[1:]:
        {"index": index, "gallery": gallery, "deck": deck, "sheets": sheets}[job]()
