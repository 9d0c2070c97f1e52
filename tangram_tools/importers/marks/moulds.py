"""The shapes of a set's pieces, ready to be compared with many polygons at once."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tangram_tools.geometry.curves import Path
from tangram_tools.geometry.plane import inset
from tangram_tools.importers.marks.view import Numbers
from tangram_tools.pieces.kinds import SAME_SHAPE
from tangram_tools.pieces.piece_set import PieceSet


class Moulds(NamedTuple):
    """The pieces that have one number of corners: a row for each way up and each first corner."""

    kinds: tuple[str, ...]
    corners: Path
    """About their own middle."""
    inwards: Path
    """How each corner moves as the sides move in by one unit."""

    def shaved(self, rim: float) -> Path:
        """The corners of the top faces, if a rim or a line takes this much off every side."""
        return self.corners + rim * self.inwards


@lru_cache(maxsize=8)
def moulds_of(piece_set: PieceSet) -> dict[int, Moulds]:
    """By their number of corners."""
    rows: dict[int, list[tuple[str, Path, Path]]] = defaultdict(list)
    for kind in piece_set.kinds:
        for face in kind.faces:
            corners, inwards = np.array(face) - np.mean(face), np.array(inset(face, 1)) - face
            alike = rows[len(face)]
            for start in range(len(face)):
                ring = np.roll(corners, -start)
                if all(misses(ring[None], row[1][None]).item() > SAME_SHAPE for row in alike):
                    alike.append((kind.name, ring, np.roll(inwards, -start)))
    return {
        count: Moulds(
            tuple(row[0] for row in alike),
            np.array([row[1] for row in alike]),
            np.array([row[2] for row in alike]),
        )
        for count, alike in rows.items()
    }


def centred(rings: Path) -> Path:
    return np.asarray(rings - rings.sum(axis=-1, keepdims=True) / rings.shape[-1])


def misses(rings: Path, moulds: Path) -> Numbers:
    """For each ring and mould, the usual distance between their corners, laid one on the other."""
    rings, moulds = centred(rings), centred(moulds)
    squares = (np.abs(rings) ** 2).sum(axis=1)[:, None] + (np.abs(moulds) ** 2).sum(axis=1)
    left = squares - 2 * np.abs(rings @ moulds.conj().T)
    return np.asarray(np.sqrt(np.maximum(left, 0) / rings.shape[1]))


def laid_on(rings: Path, moulds: Path, whole: Path) -> Path:
    """Each row of `whole`, moved as its mould must move to lie on its ring."""
    turns = np.exp(1j * np.angle((centred(rings) * moulds.conj()).sum(axis=-1, keepdims=True)))
    return np.asarray(whole * turns + (rings - moulds * turns).mean(axis=-1, keepdims=True))
