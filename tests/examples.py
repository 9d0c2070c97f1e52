"""Figures for tests: from the library, from points, and at random."""

import math
import random

from shapely import affinity

from tangram_tools import Outline, TangramError, read_figures
from tangram_tools.geometry.plane import SQRT2
from tangram_tools.pieces.compose import LETTERS, Step, compose
from tangram_tools.pieces.piece_set import CLASSIC

PIECES = CLASSIC.piece_names
STRIP = [(0, 0), (8, 0), (8, 1), (0, 1)]
"""Too narrow for a large triangle."""


def named(name):
    [figure] = read_figures(name)
    return figure


def outline(*points):
    return Outline.from_points(points)


def transformed(figure_outline, degrees=0, scale=1, mirror=False):
    shape = affinity.scale(figure_outline.shape, -scale if mirror else scale, scale)
    return Outline.from_shape(affinity.rotate(shape, degrees))


def random_arrangement(seed, free_angles=False):
    """The pieces laid against each other with any slide; some on a point, at any angle."""
    rng = random.Random(seed)
    steps = []
    for name in rng.sample(list(PIECES), len(PIECES)):
        while True:
            trial = [*steps, _random_step(name, steps, free_angles, rng)]
            try:
                return compose(trial)
            except TangramError as error:
                if "not placed" in error.cause:
                    steps = trial
                    break
    raise AssertionError("seven pieces make an arrangement")


def _random_step(name, steps, free_angles, rng):
    def edge_of(piece):
        letters = LETTERS[: len(PIECES[piece].faces[0])]
        first = rng.randrange(len(letters))
        return letters[first - 1] + letters[first]

    flip = rng.random() < 0.5
    if not steps:
        return Step(name, flip=flip)
    other = rng.choice(steps).piece
    if free_angles and len(steps) == 6:
        return Step(name, at=f"{other}.{rng.choice('ABC')}", turn=rng.uniform(0, 360), flip=flip)
    slide = rng.choice([0, 0, 0, SQRT2 - 1, rng.uniform(-0.6, 0.6)])
    return Step(name, edge_of(name), f"{other}.{edge_of(other)}", slide=slide, flip=flip)


def regular(sides):
    turns = (math.tau * index / sides for index in range(sides))
    return outline(*((math.cos(turn), math.sin(turn)) for turn in turns))
