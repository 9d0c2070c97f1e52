"""Write what is made from the library: the gallery, the standard deck and its sheets.

    python scripts/make_generated.py gallery    after a figure or the rating changes
    python scripts/make_generated.py deck       to compose the standard deck anew
    python scripts/make_generated.py sheets     after that deck, or the cards' look, changes

A test fails while the gallery's page or the sheets are stale.
"""

import itertools
import sys
from pathlib import Path

import tangram_tools as tangram
from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.notation.names import slug

ROOT = Path(__file__).parent.parent
FAVOURITES = ("cat", "dog", "fox", "rabbit", "horse", "swan", "fish", "house", "rocket", "square")


def themes():
    by_theme = itertools.groupby(tangram.library(), key=lambda figure: figure.theme)
    return {theme: list(figures) for theme, figures in by_theme}


def gallery_page():
    lines = [
        "# Gallery",
        "",
        f"The library's {len(tangram.library())} figures. Any command takes their names, and "
        "`tangram show NAME` draws the pieces. `scripts/make_generated.py` writes this page.",
    ]
    for theme, figures in themes().items():
        lines += ["", f"## {theme.capitalize()}", "", f"![{theme}](gallery/{slug(theme)}.svg)", ""]
        lines += ["| Level | Figures |", "|---|---|"]
        levels = [tangram.rate(figure).level for figure in figures]
        for level in sorted(set(levels)):
            those = (f for f, its in zip(figures, levels, strict=True) if its == level)
            lines.append(f"| {level} | {', '.join(f'{f.name} (*{f.name_fr}*)' for f in those)} |")
    return "\n".join(lines) + "\n"


def gallery():
    (ROOT / "docs/gallery.md").write_text(gallery_page(), encoding="utf-8")
    for theme, figures in themes().items():
        tiles = [Tile(figure.name, figure.outline) for figure in figures]
        (ROOT / f"docs/gallery/{slug(theme)}.svg").write_bytes(draw_tiles(tiles, "svg"))


def deck():
    request = tangram.DeckRequest(cards=30, seed=1, include=tangram.read_figures(*FAVOURITES))
    made = tangram.new_deck(tangram.library(), request, jobs=None)
    tangram.write_deck(made.deck, ROOT / "cards/standard.toml", force=True)


def sheets():
    tangram.print_deck(tangram.read_deck(), ROOT / "cards")


if __name__ == "__main__":
    for job in sys.argv[1:]:
        {"gallery": gallery, "deck": deck, "sheets": sheets}[job]()
