"""The design of a card that spells a name: its letters in one row, above its other figures."""

from collections.abc import Sequence
from dataclasses import replace

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Cell
from tangram_tools.printing.cards.caption import Caption
from tangram_tools.printing.cards.fitting import FittedCell
from tangram_tools.printing.cards.look import Look, Side
from tangram_tools.printing.cards.mosaic import Mosaic

MOST_UPRIGHT = 3
"""The most letters across an upright card. More would be tiny, so the card is turned sideways."""
_ROW_SHARES = {False: 0.41, True: 0.52}
"""The letters' share of the height, when figures go below them, by whether the card is wide."""
_SIDE_PADDING = 0.55
"""The padding at each side of a letter, as a share of the usual padding.

It is less because the row is short of width, and letters read better close together.
"""


class SpeltDesign(Mosaic):
    def __init__(self, look: Look, *, on_its_side: bool) -> None:
        self._card = look.style.card
        self._is_turned = on_its_side and self._card.width < self._card.height
        card = self._card.turned() if self._is_turned else self._card
        super().__init__(replace(look, style=replace(look.style, card=card)))

    def places(self, cells: Sequence[Cell]) -> list[Rect]:
        places = super().places(cells)
        if not self._is_turned:
            return places
        return [Rect(self._card.width - p.bottom, p.left, p.height, p.width) for p in places]

    def draw(self, canvas: Canvas, card: Card, cells: Sequence[Cell], side: Side) -> None:
        """Draw the card. If it is turned sideways, its letters run down the sheet."""
        with canvas.group(self._card.width * self._is_turned, 90 * self._is_turned):
            super().draw(canvas, card, cells, side)

    def _arranged(self, cells: Sequence[Cell], field: Rect, gutter: float) -> list[FittedCell]:
        letters = [cell for cell in cells if cell.letter]
        others = [cell for cell in cells if not cell.letter]
        if not others:
            return self._row(letters, field, gutter)
        row = field.band(0, _ROW_SHARES[field.width > field.height])
        rest = field.trimmed(top=row.height + gutter)
        in_row = iter(self._row(letters, row, gutter))
        in_rest = iter(super()._arranged(others, rest, gutter))
        return [next(in_row if cell.letter else in_rest) for cell in cells]

    def _row(self, letters: Sequence[Cell], row: Rect, gutter: float) -> list[FittedCell]:
        """Lay out the letters at one scale, each above its badge in a cell as wide as it needs."""
        artworks = [Artwork.of(cell.pieces, cell.figure.outline.shape) for cell in letters]
        badge = Caption(self._look, letters[0], self._step).boxes[1]
        frame = row.trimmed(top=self._padding, bottom=badge.height)
        padding = 2 * _SIDE_PADDING * self._padding
        room = row.width - gutter * (len(letters) - 1) - padding * len(letters)
        widths = [artwork.bounds.width for artwork in artworks]
        scale = min(room / sum(widths), frame.height / max(a.bounds.height for a in artworks))
        spare = (room - scale * sum(widths)) / len(letters)
        fitted, left = [], row.left
        for artwork, width in zip(artworks, widths, strict=True):
            place = row._replace(left=left, width=scale * width + padding + spare)
            centre = complex(place.centre.real, frame.centre.imag)
            fitted.append(FittedCell(place, artwork.placed(centre, scale)))
            left = place.right + gutter
        return fitted
