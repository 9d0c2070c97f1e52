"""What the book, the booklet and worksheets share: numbered pages, hints and solutions."""

import math
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

import shapely

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, GREY, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.drawing.rect import Rect
from tangram_tools.figures.hints import hint_order
from tangram_tools.figures.rating.score import LEVELS
from tangram_tools.game.deck import Cell, Colour
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Point
from tangram_tools.messages import in_language, msg
from tangram_tools.printing.cards.look import Look
from tangram_tools.printing.kit.solutions import OTHER_WAYS
from tangram_tools.printing.options import Part
from tangram_tools.printing.pages import PageFormat, draw_head, footed_page
from tangram_tools.progress import tracked

LABEL = Font(3.3, GREY, Weight.REGULAR)
HINTS = msg("Hints")
_SHADE = "#E2E2E6"
"""The fill of the part of a silhouette that has no piece drawn on it."""
_GIVEN = Colour.PURPLE
"""The colour of a hint's pieces. It is dark enough to stand out from `_SHADE` in greyscale."""
_SMALL_PLACE = 31.0 * 37.0
"""The area, in square millimetres, that a hint or a solution needs with its caption."""
_SCALE_SPREAD = 1.15
"""The largest scale of a figure, as a multiple of the median scale on its page."""


class Puzzle(NamedTuple):
    cell: Cell
    number: int
    card: int = 0
    """The number of the card that the figure is on, or 0 if it is on none."""

    def title(self, look: Look) -> str:
        if name := look.name_of(self.cell.figure):
            return f"{self.number}. {name[:1].upper()}{name[1:]}"
        return msg("Figure {number}", number=self.number)


class Binder:
    """The pages of one PDF, numbered from 1. A page can still be drawn on after later ones."""

    def __init__(self, look: Look, page_format: PageFormat) -> None:
        self.look, self.format = look, page_format
        self.pages: list[Canvas] = []
        self.bookmarks: dict[int, str] = {}
        """Headings, by the number of the page that they start on."""

    @property
    def next_number(self) -> int:
        return len(self.pages) + 1

    def bookmark_next_page(self, heading: str) -> None:
        self.bookmarks[self.next_number] = heading

    def new_page(
        self, heading: str, steps: str = "", notes: Sequence[str] = (), beside: float = 0
    ) -> tuple[Canvas, Rect]:
        """Add a page; return its canvas and body. `beside` mm stay free right of the heading."""
        body = self.format.body(self.next_number)
        canvas = footed_page(self.look, self.format, notes, self.next_number)
        draw_head(canvas, self.look, heading, steps, body.trimmed(right=beside), self.format.scale)
        self.pages.append(canvas)
        return canvas, body

    def pdf(self, flip_edge: str = "") -> bytes:
        marks = {n - 1: in_language(text, self.look.lang) for n, text in self.bookmarks.items()}
        drawings = [page.drawing() for page in self.pages]
        return pdf(drawings, self.look.title, flip_edge=flip_edge, bookmarks=marks)


class Slot(NamedTuple):
    """A figure's place on a page of several."""

    page: int
    canvas: Canvas
    place: Rect
    artwork: Artwork
    caption_size: float

    def caption(self, text: str) -> None:
        at = self.place.point(0.5, 1) - 1.8j * self.caption_size
        self.canvas.text(text, at, Font(self.caption_size), CENTRE, self.place.width)

    def note(self, text: str) -> None:
        """Write a note in small letters under the caption."""
        font = LABEL._replace(size=0.72 * self.caption_size)
        at = self.place.point(0.5, 1) - 0.6j * self.caption_size
        self.canvas.text(text, at, font, CENTRE, self.place.width)


def gallery(
    binder: Binder,
    heading: str,
    steps: str,
    puzzles: Sequence[Puzzle],
    per_page: int,
    together: int = 1,
) -> Iterator[Slot]:
    """Add a bookmarked section, and give a captioned slot for each puzzle to be drawn in.

    Each run of `together` slots stays in one row.
    """
    binder.bookmark_next_page(heading)
    for start in range(0, len(puzzles), per_page):
        shown, number = puzzles[start : start + per_page], binder.next_number
        canvas, body = binder.new_page(heading, steps)
        places = roomiest_grid(body, per_page, together)
        size = min(4.4 * binder.format.scale, min(places[0].size) / 9.5)
        frames = [
            place.trimmed(size / 3, 0, size / 3, 2.6 * size).inset(size / 2) for place in places
        ]
        artworks = [Artwork.of(p.cell.pieces, p.cell.figure.outline.shape) for p in shown]
        scales = [artwork.bounds.scale_to_fit(frames[0]) for artwork in artworks]
        for index, puzzle in enumerate(shown):
            scale = min(scales[index], _SCALE_SPREAD * median(scales))
            artwork = artworks[index].placed(frames[index].centre, scale)
            slot = Slot(number, canvas, places[index], artwork, size)
            slot.caption(puzzle.title(binder.look))
            yield slot


def roomiest_grid(area: Rect, count: int, together: int = 1) -> list[Rect]:
    """At least `count` equal places, as large as can be, in a multiple of `together` columns."""
    gap = min(area.size) / 45
    grids = (
        area.grid(n, math.ceil(count / n), gap) for n in range(together, count + together, together)
    )
    return max(grids, key=lambda grid: round(min(grid[0].width, 0.85 * grid[0].height), 6))


def add_hints(binder: Binder, puzzles: Sequence[Puzzle], counts: Sequence[int]) -> dict[int, int]:
    """Add a hint picture for each puzzle that needs one, for each number of pieces in `counts`.

    Return the page of each puzzle's first hint, by the puzzle's number.
    """
    needy = [puzzle for puzzle in puzzles if not outline_shows_pieces(puzzle.cell)]
    if not needy:
        return {}
    shown = [puzzle for puzzle in needy for _ in counts]
    steps, pages = msg("Start with what is drawn in."), dict[int, int]()
    per_page = _small_ones_a_page(binder, len(shown), len(counts))
    slots = gallery(binder, HINTS, steps, shown, per_page, len(counts))
    for puzzle in tracked(needy, len(needy), "drawing hints"):
        telling = hint_order(puzzle.cell.figure)
        for step, (count, slot) in enumerate(zip(counts, slots, strict=False), 1):
            pages.setdefault(puzzle.number, slot.page)
            draw_hint(slot.canvas, binder.look, puzzle.cell, slot.artwork, telling[:count], 0.2)
            if len(counts) > 1:
                slot.note(msg("Hint {step} of {steps}", step=step, steps=len(counts)))
    return pages


def add_solutions(binder: Binder, puzzles: Sequence[Puzzle]) -> dict[int, int]:
    """Add the solutions, and return the page that each is on, by the puzzle's number."""
    per_page, pages = _small_ones_a_page(binder, len(puzzles)), {}
    slots = gallery(binder, Part.SOLUTIONS.heading, OTHER_WAYS, puzzles, per_page)
    for puzzle, slot in zip(puzzles, slots, strict=True):
        binder.look.draw_solution(slot.canvas, puzzle.cell, slot.artwork)
        pages[puzzle.number] = slot.page
    return pages


def _small_ones_a_page(binder: Binder, count: int, together: int = 1) -> int:
    """How many hints or solutions go on a page. The fewer there are, the larger they are drawn."""
    body = binder.format.body()
    most = max(1, int(math.prod(body.size) / _SMALL_PLACE))
    even_share = max(min(most, 4), math.ceil(count / math.ceil(count / most)))
    return len(roomiest_grid(body, even_share, together))


def draw_hint(
    canvas: Canvas,
    look: Look,
    cell: Cell,
    artwork: Artwork,
    given: Sequence[Placement],
    line: float,
) -> None:
    """Draw the silhouette in a light shade, with the `given` pieces in it."""
    rings = dict(zip(cell.pieces, artwork.pieces, strict=True))
    canvas.shape(artwork.silhouette, WHITE if look.saves_ink else _SHADE)
    for piece in given:
        own = look.piece_colour(cell.figure.piece_set, piece.kind)
        fill = _SHADE if look.saves_ink else look.style.palette[_GIVEN]
        canvas.shape([rings[piece]], own or fill, Pen(BLACK, 0.75 * line))
    canvas.shape(artwork.silhouette, pen=Pen(BLACK, line))


def draw_gauge(canvas: Canvas, level: int, end: Point) -> None:
    """Draw a difficulty gauge to the left of `end`: a row of dots, `level` of them filled."""
    canvas.text(msg("Difficulty"), end - 20, LABEL, RIGHT)
    for step in range(len(LEVELS)):
        canvas.disc(end - 16.5 + 3.8 * step, 1.2, GREY if step < level else WHITE, Pen(GREY, 0.2))


def levels_of_help(pieces: int) -> tuple[int, int]:
    """How many pieces a small hint and a large hint show: 2 and 4 for a set of seven.

    For a set of three pieces or fewer, the large hint shows them all.
    """
    some = max(1, round(2 * pieces / 7))
    return some, min(pieces, pieces if pieces <= 3 else 2 * some)


def outline_shows_pieces(cell: Cell) -> bool:
    """Whether a hint would tell nothing, as every piece but one stands out in the silhouette.

    A piece stands out if all its corners, and over half of its edge, are on the outline.
    """
    outline = cell.figure.outline.shape.boundary.buffer(WELD, quad_segs=1)

    def stands_out(piece: Placement) -> bool:
        edge = piece.polygon.exterior
        corners_show = outline.covers(shapely.MultiPoint(piece.points))
        return bool(corners_show and edge.intersection(outline).length > 0.55 * edge.length)

    return sum(not stands_out(piece) for piece in cell.pieces) <= 1
