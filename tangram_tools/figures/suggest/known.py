"""Find the library figures of a picture's subject, and those that are nearest to its shape.

People recognise a car or a carrot at once in the library's figures, which were designed for that,
but seldom in a figure that only follows the picture's outline.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tangram_tools.figures.figure import Figure
from tangram_tools.figures.subjects import Subjects
from tangram_tools.figures.suggest.distance import ShapeDistance
from tangram_tools.figures.suggest.recogniser import Recogniser
from tangram_tools.geometry.placement import Arrangement, mirrored, moved
from tangram_tools.notation.names import name_key

LIKELY, POSSIBLE = 0.5, 0.2
"""The library's figure comes first if the picture shows its subject with the probability `LIKELY`,
and is offered last down to `POSSIBLE`."""
_FILLER = re.compile(r"[0-9]+|icons?|clip|art|clipart|silhouettes?|drawing|picture|solid|copy")
"""Words in a file's name that say nothing of its subject."""


class Guess(NamedTuple):
    figures: list[Figure]
    """The library's figures of one subject."""
    chance: float
    """The probability that the picture shows that subject."""


@dataclass(frozen=True)
class Knowledge:
    """The library's figures for one piece set, and the means to tell what a picture shows."""

    figures: Sequence[Figure] = ()
    subjects: Subjects = field(default_factory=Subjects)
    recogniser: Recogniser | None = None

    def guesses(self, sketch: Figure) -> list[Guess]:
        """The library's subjects, those that the sketch is likeliest to show first.

        Its name is believed. The other guesses are from its shape.
        """
        by_subject = defaultdict(list)
        for figure in self.figures:
            by_subject[self.subjects.of(figure.name)].append(figure)
        chances = self.recogniser.chances(sketch.outline.shape) if self.recogniser else {}
        guesses = [
            Guess(named_like(sketch.name, self.figures, self.subjects), 1),
            *(Guess(by_subject[self.subjects.of(name)], p) for name, p in chances.items()),
        ]
        return [guess for guess in guesses if guess.figures]


class Match(NamedTuple):
    figure: Figure
    pieces: Arrangement
    """The figure's solution, centred on the origin, and mirrored if that fits better."""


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
    subject = subjects.of(words[0])
    return [figure for figure in library if subjects.of(figure.name) == subject]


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
    return Match(figure, pieces)
