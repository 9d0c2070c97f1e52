"""Ways to spoil an exact figure while its own solution still fits within the tolerance."""

import cmath
import random
from collections import Counter

import numpy as np
import shapely
from shapely import affinity

from tangram_tools import library, solve
from tangram_tools.geometry.outline import Outline, silhouette
from tangram_tools.parallel import in_parallel
from tangram_tools.pieces.checker import misfit


def _spot(shape, rng):
    return shape.boundary.interpolate(rng.random(), normalized=True)


def _blob(shape, rng, size):
    at, stretch = _spot(shape, rng), rng.uniform(1, 2.5)
    box = shapely.box(-size * stretch, -size / stretch, size * stretch, size / stretch)
    return affinity.translate(
        affinity.rotate(box, rng.choice([0, 45, 90, rng.uniform(0, 180)])), at.x, at.y
    )


def _shaken(shape, rng, size):
    moves = {}

    def move(point):
        return moves.setdefault(tuple(point), [rng.gauss(0, size), rng.gauss(0, size)])

    shaken = shapely.transform(shape, lambda points: points + np.array([move(p) for p in points]))
    return shapely.make_valid(shaken, method="structure")


def _nudged(pieces, rng, size, share):
    def nudge(piece):
        turn = cmath.rect(1, rng.gauss(0, size))
        shift = complex(rng.gauss(0, size), rng.gauss(0, size))
        return piece.moved(turn, piece.centre * (1 - turn) + shift)

    return shapely.union_all([(nudge(p) if rng.random() < share else p).polygon for p in pieces])


WAYS = {
    "corners moved": lambda shape, pieces, rng, size: _shaken(shape, rng, size / 5),
    "wobbly": lambda shape, pieces, rng, size: _shaken(shape.segmentize(0.15), rng, size / 8),
    "rounded": lambda shape, pieces, rng, size: shape.buffer(-size / 2).buffer(size / 2),
    "blurred": lambda shape, pieces, rng, size: shape.buffer(size).buffer(-size),
    "stretched": lambda shape, pieces, rng, size: affinity.scale(shape, 1 + size / 6, 1),
    "bump": lambda shape, pieces, rng, size: shape.union(_blob(shape, rng, size)),
    "chip": lambda shape, pieces, rng, size: shape.difference(_blob(shape, rng, size)),
    "all nudged": lambda shape, pieces, rng, size: _nudged(pieces, rng, size / 10, 1),
    "some nudged": lambda shape, pieces, rng, size: _nudged(pieces, rng, size / 2, 0.25),
}


def roughened(pieces, way, seed):
    """An outline that the pieces fit with a misfit of 2% to 3%, or None if none turns up."""
    rng = random.Random(seed)
    exact = silhouette(pieces)
    for _ in range(60):
        shape = WAYS[way](exact, pieces, rng, rng.uniform(0.05, 0.5))
        if shape.area and 0.02 <= misfit(shape, [piece.points for piece in pieces]) <= 0.03:
            return Outline.from_shape(shape)
    return None


def _verdict(case):
    index, way = case
    spoilt = roughened(library()[index].solution, way, seed=index)
    return spoilt and str(solve(spoilt).verdict)


if __name__ == "__main__":
    # How often a figure that does fit is missed. Each library figure is spoilt in three ways.
    cases = [(i, way) for i in range(len(library())) for way in list(WAYS)[i % 3 :: 3]]
    print(Counter(filter(None, in_parallel(_verdict, cases, jobs=None))))
