"""Pick rows out of long arrays, in the same way on every machine."""

import numpy as np

from tangram_tools.figures.suggest.poses import Array

_DECIMALS = 6
"""Those to which fingerprints and merits are compared: the rest differ between machines."""


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every number in each range, after the index of its range."""
    counts = ends - starts
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) + np.repeat(ends - counts.cumsum(), counts)


def firsts(keys: Array) -> Array:
    """The index at which each key is first met, in order."""
    return np.sort(np.unique(keys.round(_DECIMALS), return_index=True)[1])


def classes(keys: Array) -> Array:
    """Equal keys get equal numbers, from 0."""
    return np.asarray(np.unique(keys.round(_DECIMALS), return_inverse=True)[1].reshape(keys.shape))


def fairly(merit: Array, box: Array, count: int) -> Array:
    """The indexes of the best, in order. Each is ranked among those with the same pieces left."""
    best = np.full(box.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, box, merit.astype(float))
    behind = (best[box] - merit).round(_DECIMALS - 2)
    some = np.arange(len(behind))
    if count < len(behind):
        some = np.flatnonzero(behind <= np.partition(behind, count)[count])
    return some[np.argsort(behind[some], kind="stable")]
