"""New figures from a seed: grow many, keep the best-looking, and never repeat one.

Pieces are laid at random, corner to corner, favouring whole shared sides. The least cluttered of
several outlines is taken, and turned to stand as firmly as it can. A symmetric outline is grown in
matching pairs of shapes, and then solved.
"""

import random
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from tangram_tools.errors import TangramError, unknown
from tangram_tools.figures.figure import GENERATED, Figure
from tangram_tools.figures.generate import looks
from tangram_tools.figures.generate.growth import AVERAGE_GROWTH, Symmetry, grown, grown_in_pairs
from tangram_tools.figures.generate.places import Growth
from tangram_tools.figures.rating.score import LEVELS, rate
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import LikenessIndex, views
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.messages import msg
from tangram_tools.parallel import in_parallel
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.progress import checkpoint
from tangram_tools.solver.corner.choice import FEW_PIECES
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.search import Search, within_steps

MAX_COUNT = 10_000
SYMMETRIES: tuple[Symmetry, ...] = ("mirror", "turn")

_MAX_FAILURES = 400
"""A request is given up after this many candidates in a row have failed."""
_TRIES, _SHORTLIST = 24, 4
"""A candidate is the best of the first `_SHORTLIST` presentable outlines among `_TRIES` grown."""
_SLOW_TO_GROW = 12
"""A set with at least this many pieces is slow to grow, so its shortlist is halved."""
_STEPS = 2000
"""The step limit of the search that tries to fill a symmetric outline with the pieces."""
_SYMMETRIC_SHARE = 0.25
"""The share of candidates that are grown symmetric even if symmetry is not asked for, as those look
the most designed. Large sets are exempt: solving such an outline would take too long."""
_RECIPES = {
    1: (Growth(snugness=-1.5, sprawl=3.0), 0.50),
    2: (Growth(snugness=-1.0, sprawl=1.5), 0.59),
    3: (AVERAGE_GROWTH, 0.64),
    4: (Growth(snugness=0.3, sprawl=0.0), 0.70),
    5: (Growth(snugness=2.0, sprawl=0.0), 0.83),
}
"""For each level, the growth settings that most often give it, and its typical compactness."""
_ANY_LEVEL = (1, 1, 1, 2, 2, 3, 3, 4, 5)
"""The recipes to draw from when no level is asked for. Easy ones are listed more often, because
choosing the least cluttered candidate favours hard figures."""
_OFF_LEVEL = 50.0
"""The weight of the difference from the recipe's compactness, against 1 for a point of clutter."""


@dataclass(frozen=True)
class _FigureRequest:
    seed: int
    level: int | None
    symmetry: Symmetry | None
    holes: bool
    point_contacts: bool
    piece_set: PieceSet


def generate(
    count: int,
    *,
    seed: int = 0,
    level: int | None = None,
    symmetry: Symmetry | None = None,
    holes: bool = False,
    point_contacts: bool = False,
    avoid: Iterable[Figure] = (),
    piece_set: PieceSet = CLASSIC,
    jobs: int | None = 1,
) -> Iterator[Figure]:
    """Yield `count` exact figures, unlike each other and unlike the figures in `avoid`.

    With `holes` each has a hole, and with `point_contacts` each has parts that touch at a point. If
    too many candidates in a row fail, raises `TangramError` after yielding the figures found so
    far.
    """
    if not 1 <= count <= MAX_COUNT:
        raise TangramError(
            msg("{count} figures were asked for", count=count),
            msg("Ask for 1 to {limit:,}.", limit=MAX_COUNT),
        )
    if level is not None and level not in LEVELS:
        raise unknown(msg("level"), level, map(str, LEVELS))
    if symmetry is not None and symmetry not in SYMMETRIES:
        raise unknown(msg("symmetry"), symmetry, SYMMETRIES)
    return _new_figures(
        count, _FigureRequest(seed, level, symmetry, holes, point_contacts, piece_set), avoid, jobs
    )


def _new_figures(
    count: int, request: _FigureRequest, avoid: Iterable[Figure], jobs: int | None
) -> Iterator[Figure]:
    known: LikenessIndex[str] = LikenessIndex()
    for figure in avoid:
        known.add(views(figure.outline), figure.name)
    made = failures = 0
    # Each candidate has a seed of its own, so the number of cores changes nothing.
    with closing(
        in_parallel(partial(_candidate, request), range(count * _MAX_FAILURES), jobs)
    ) as candidates:
        for candidate in candidates:
            checkpoint()
            if candidate and not known.like(seen := views(candidate.outline)):
                made, failures = made + 1, 0
                known.add(seen, "")
                level = f"{request.level}-" if request.level else ""
                yield replace(candidate, name=f"no. {request.seed}-{level}{made}")
                if made == count:
                    return
            elif (failures := failures + 1) == _MAX_FAILURES:
                break
    raise TangramError(
        msg(
            "only {made} of the {wanted} figures asked for were found; "
            "the last {failures} candidates were repeats or did not meet the request",
            made=made,
            wanted=count,
            failures=_MAX_FAILURES,
        ),
        msg("Ask for fewer, or drop a demand (level, symmetry, holes or point contacts)."),
    )


def _candidate(request: _FigureRequest, number: int) -> Figure | None:
    rng = random.Random(f"{request.seed}/{request.level}/{number}")
    growth, compactness = _RECIPES[request.level or rng.choice(_ANY_LEVEL)]
    growth = growth._replace(hole=request.holes, point_contact=request.point_contacts)
    is_mirrored = rng.random() < _SYMMETRIC_SHARE and request.piece_set.count <= FEW_PIECES
    symmetry = request.symmetry or ("mirror" if is_mirrored else None)
    enough = _SHORTLIST if request.piece_set.count < _SLOW_TO_GROW else _SHORTLIST // 2
    shortlist: list[tuple[float, int, Arrangement, Outline]] = []
    for _ in range(_TRIES):
        pieces = _grow(request.piece_set, growth, symmetry, rng)
        if pieces and _suits(outline := Outline.around(pieces), request):
            flaws = looks.clutter(outline, request.piece_set) + _OFF_LEVEL * abs(
                outline.compactness - compactness
            )
            shortlist.append((round(flaws, 6), len(shortlist), pieces, outline))
            if len(shortlist) == (1 if symmetry else enough):
                break
    if not shortlist:
        return None
    _, _, pieces, outline = min(shortlist)
    figure = Figure.from_pieces(
        "", looks.upright(pieces, outline, request.piece_set), piece_set=request.piece_set
    )
    figure = figure.labelled({}, (GENERATED,))
    if figure.outline.misfit(figure.solution or ()) > EXACT_MISFIT or has_hairline(figure.outline):
        return None
    return figure if request.level is None or rate(figure).level == request.level else None


def _grow(
    piece_set: PieceSet, growth: Growth, symmetry: Symmetry | None, rng: random.Random
) -> Arrangement:
    if symmetry is None:
        return grown(piece_set, growth, rng)
    shapes = grown_in_pairs(piece_set, growth, symmetry, rng)
    if shapes and looks.is_presentable(outline := Outline.around(shapes), piece_set):
        return next(
            within_steps(dissections(outline, Search(piece_set=piece_set, steps=_STEPS))), ()
        )
    return ()


def _suits(outline: Outline, request: _FigureRequest) -> bool:
    # A hole is often closed by point contacts, so asking for one allows them.
    return (
        (
            looks.has_point_contact(outline) == request.point_contacts
            or request.holes > request.point_contacts
        )
        and looks.is_presentable(outline, request.piece_set)
        and looks.has_hole(outline) == request.holes
    )
