"""Ways to spoil an exact figure while its own solution still fits within the tolerance."""

import cmath
import random

import numpy as np
import shapely
from shapely import affinity

from tangram_tools.geometry.outline import Outline, silhouette
from tangram_tools.geometry.plane import EIGHTH, bends, compass, inner_angle, sides, unit, xy
from tangram_tools.geometry.rings import rings_of
from tangram_tools.pieces.checker import misfit
from tangram_tools.pieces.piece_set import CLASSIC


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


def _corner_moved(shape, rng):
    """A real mistake: a corner of legs √2 - 1 is cut off one tip, and stuck on along a side."""
    leg, rings = 2**0.5 - 1, rings_of(shape)
    before, tip, after = rng.choice([bend for ring in rings for bend in bends(ring)])
    ways = [unit(before - tip), unit(after - tip)]
    ways[0] *= 2**0.5 if abs(inner_angle(before, tip, after) - EIGHTH) < 0.01 else 1
    cut = shapely.Polygon([xy(tip), *(xy(tip + leg * way) for way in ways)])
    start, end = rng.choice([side for ring in rings for side in sides(ring)])
    along = leg * unit(end - start)
    stuck = shapely.Polygon(
        map(xy, (start, start + along, start + along * rng.choice([-1j, 1 - 1j])))
    )
    moved = (shape - cut.buffer(1e-7, join_style="mitre")) | stuck.buffer(1e-7, join_style="mitre")
    return moved if abs(moved.area - 8) < 1e-3 else shapely.Polygon()


def _one_wrong(pieces, rng, change):
    """One piece is drawn wrongly, but still with straight sides in the pieces' directions."""
    wrong = rng.choice(pieces)
    drawn = [change(piece) if piece is wrong else piece for piece in pieces]
    return shapely.union_all([piece.polygon.buffer(1e-7, join_style="mitre") for piece in drawn])


def _pushed(pieces, rng, size):
    way = rng.choice(compass(8))
    return _one_wrong(pieces, rng, lambda piece: piece.moved(shift=size * way * piece.direction))


def _resized(pieces, rng, size):
    scale = 1 + rng.choice([-size, size]) / 2
    return _one_wrong(pieces, rng, lambda p: p.moved(scale, rng.choice(p.corners) * (1 - scale)))


WAYS = {
    "mistake": lambda shape, pieces, rng, size: _corner_moved(shape, rng),
    "corners moved": lambda shape, pieces, rng, size: _shaken(shape, rng, size / 5),
    "wobbly": lambda shape, pieces, rng, size: _shaken(shape.segmentize(0.15), rng, size / 8),
    "rounded": lambda shape, pieces, rng, size: shape.buffer(-size / 2).buffer(size / 2),
    "blurred": lambda shape, pieces, rng, size: shape.buffer(size).buffer(-size),
    "stretched": lambda shape, pieces, rng, size: affinity.scale(shape, 1 + size / 6, 1),
    "bump": lambda shape, pieces, rng, size: shape.union(_blob(shape, rng, size)),
    "chip": lambda shape, pieces, rng, size: shape.difference(_blob(shape, rng, size)),
    "bump and chip": lambda shape, pieces, rng, size: (
        shape.union(_blob(shape, rng, size / 2)) - _blob(shape, rng, size / 2)
    ),
    "one pushed": lambda shape, pieces, rng, size: _pushed(pieces, rng, size),
    "one resized": lambda shape, pieces, rng, size: _resized(pieces, rng, size),
    "all nudged": lambda shape, pieces, rng, size: _nudged(pieces, rng, size / 10, 1),
    "some nudged": lambda shape, pieces, rng, size: _nudged(pieces, rng, size / 2, 0.25),
}


def roughened(pieces, way, seed, tolerance=0.03, piece_set=CLASSIC):
    """An outline that the pieces fit just within a tolerance, and their misfit; or None."""
    rng = random.Random(seed)
    exact = silhouette(pieces)
    for _ in range(200):
        shape = WAYS[way](exact, pieces, rng, rng.uniform(0.05, 0.5))
        known = shape.area and misfit(shape, [piece.points for piece in pieces], piece_set)
        if tolerance - 0.01 <= known <= tolerance:
            return Outline.from_shape(shape), known
    return None
