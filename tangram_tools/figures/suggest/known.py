"""Find the library figures that share a picture's name, or are nearest to its shape.

People recognise a car or a carrot at once in the library's figures, which were designed for that,
but seldom in a figure that only follows the picture's outline.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tangram_tools.figures.figure import Figure
from tangram_tools.figures.subjects import Subjects
from tangram_tools.figures.suggest.distance import ShapeDistance
from tangram_tools.geometry.placement import Arrangement, mirrored, moved
from tangram_tools.notation.names import name_key

_FILLER = re.compile(r"[0-9]+|icons?|clip|art|clipart|silhouettes?|drawing|picture|solid|copy")
"""Words in a file's name that say nothing of its subject."""


class Match(NamedTuple):
    figure: Figure
    pieces: Arrangement
    """The figure's solution, centred on the origin, and mirrored if that fits better."""
    distance: float


def named_like(name: str, library: Sequence[Figure], subjects: Subjects) -> list[Figure]:
    """The library figures with this name in any language, or else with this subject.

    So "leaf" finds the maple leaf. Only a one-word name is tried as a subject, so that "hot dog"
    does not find a dog.
    """
    words = [word for word in name_key(name).split("-") if word and not _FILLER.fullmatch(word)]
    wanted = {"-".join(words), "-".join(words).removesuffix("s")}
    named = [f for f in library if not wanted.isdisjoint(map(name_key, f.names.values()))]
    if named or len(words) != 1:
        return named
    return [figure for figure in library if subjects.of(figure.name) == subjects.of(words[0])]


def nearest(figures: Sequence[Figure], to: ShapeDistance, count: int) -> list[Match]:
    """The `count` figures whose outlines are most like a silhouette, nearest first."""
    if not figures:
        return []
    distances = to.of_shapes([figure.outline.shape for figure in figures]).round(4)
    order = np.argsort(distances.min(axis=1), kind="stable")[:count]
    return [_match(figures[index], *distances[index]) for index in order]


def _match(figure: Figure, as_drawn: float, as_mirrored: float) -> Match:
    pieces = moved(figure.solution or (), shift=-figure.outline.centre)
    if as_mirrored < as_drawn:
        pieces = tuple(map(figure.piece_set.trued, moved(mirrored(pieces), -1)))
    return Match(figure, pieces, float(min(as_drawn, as_mirrored)))
