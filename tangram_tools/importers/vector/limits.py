"""How large and how tangled a drawing may be, and the error for what we cannot interpret."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.errors import Code, TangramError

MAX_SHAPES = 4000
MAX_NUMBERS = 200_000
"""Numbers and path commands in a drawing, counting each copy that is made of a shape."""
MAX_TANGLE = 400_000
"""Pairs of sides whose boxes overlap. A sheet of nine cards has under a tenth as many."""


class UninterpretedError(TangramError):
    """A drawing uses something that could change the figure, and that we do not work out."""


def uninterpreted(what: str) -> UninterpretedError:
    return UninterpretedError(
        f"the drawing uses {what}, which is not read and could change the figure",
        "Remove it, or export the drawing as PNG.",
    )


def over_limit(limit: int, what: str) -> TangramError:
    return TangramError(
        f"the drawing is over the limit of {limit:,} {what}",
        "Save the figure alone, as plain SVG.",
        code=Code.OVER_LIMIT,
    )


def refuse_scribble(paths: Sequence[NDArray[np.float64]]) -> None:
    """Overlaying shapes takes time and memory for each crossing, of which there can be millions."""
    if sum(map(len, paths)) ** 2 <= MAX_TANGLE:
        return
    ends = np.vstack([np.stack([path, np.roll(path, 1, axis=0)], axis=1) for path in paths])
    edges = np.asarray(shapely.linestrings(ends))
    tree, pairs = shapely.STRtree(edges), 0
    for batch in np.array_split(edges, len(edges) // 20 + 1):
        pairs += tree.query(batch).shape[1] - 3 * len(batch)  # not itself, nor its neighbours
        if pairs > MAX_TANGLE:
            raise over_limit(MAX_TANGLE, "pairs of overlapping sides")
