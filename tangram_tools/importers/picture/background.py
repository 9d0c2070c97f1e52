"""Find a picture's background, however unevenly it is lit, and how far each pixel is from it."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.pieces.classic import CLASSIC

Mask = NDArray[np.bool_]
Levels = NDArray[np.float32]
"""A number for each pixel. Colours differ by 0 to about 255: black from white by 255."""

SAME_COLOUR = 14.0
"""Levels within which two colours are one, noise aside."""
_SAMPLES = 80
"""Samples along the longer side of a region, to which the lighting is fitted."""
_DEGREE = 4
"""Of the polynomial that stands for the lighting: enough for a vignette or a soft shadow."""
_STIFFNESS = 0.003
"""Keeps the polynomial flat where no paper shows."""
_ROUNDS = 10
_LEAST_RIM = 0.08
"""The share of a region's rim that a colour needs, to be tried as its paper."""
_LEAST_PATCH = 0.015
"""The share of a picture that a colour needs, to count as one of its flat colours."""
_MOST_STRAYS = 0.06
"""The share of a drawn picture, edges aside, that may be in none of its flat colours."""
_ROUNDING = 1.5
"""Levels by which saving a picture changes a flat colour."""
_FLAT_SHARE = 0.7
"""The share of a drawn picture that is neither an edge nor a gradient."""
_SAME_HUE = 0.85
"""The cosine of the angle within which two inks lie the same way from the paper."""
_WIDEST_LINE = 12
"""Pixels. A wider patch of a second ink is a piece."""
_WHITE = 200
"""Levels above which a colour is white."""
_WHITE_BONUS = 0.4
"""Added to the share of the rim that white or clear paper has, since most paper is so."""


class Paper(NamedTuple):
    contrast: Levels
    """How far each pixel's colour is from the paper's there. Zero outside the region."""
    noise: float
    """The usual contrast of bare paper."""
    rim_share: float
    """The share of the region's rim that is bare paper."""


def difference(colours: NDArray[np.float32]) -> Levels:
    """The size of differences of colour, whose channels are on the last axis."""
    return np.asarray(np.sqrt(np.einsum("...i,...i", colours, colours) / 3), np.float32)


def greatest(levels: NDArray[np.uint8], radius: int) -> NDArray[np.uint8]:
    """In the square around each pixel."""
    return np.asarray(cv2.dilate(levels, np.ones((2 * radius + 1,) * 2, np.uint8)))


def least(levels: NDArray[np.uint8], radius: int) -> NDArray[np.uint8]:
    return np.asarray(cv2.erode(levels, np.ones((2 * radius + 1,) * 2, np.uint8)))


def paper_in(pixels: Pixels, region: Mask) -> Paper:
    """The paper is the colour that has most of a region's rim, for its share of the whole."""
    height, width = region.shape
    step = max(height, width) / _SAMPLES
    rows, columns = (
        np.linspace(0, size - 1, max(2, math.ceil(size / step))).round().astype(int)
        for size in region.shape
    )
    grid = np.ix_(rows, columns)
    inside = region[grid]
    on_rim = (least(np.pad(inside, 1).astype(np.uint8), 1)[1:-1, 1:-1] == 0)[inside]
    colours = pixels[grid][inside].astype(np.float32)
    if not on_rim.any():
        return Paper(np.zeros(region.shape, np.float32), 0, 0)
    terms = _terms(*inside.shape)

    def likelihood(fit: tuple[NDArray[np.float32], Mask]) -> float:
        bare = fit[1]
        usual = colours[bare].mean(axis=0)
        rim_share = float(bare[on_rim].mean())
        is_white = usual[:3].min() > _WHITE or usual[3] < 255 - _WHITE
        bonus = _WHITE_BONUS if is_white and rim_share > 2 * _LEAST_RIM else 0
        surrounds = rim_share > 1 - _LEAST_RIM
        return float(rim_share - bare.mean() + bonus + surrounds)

    fits = [
        _lighting(colours, terms[inside], seed) for seed in _common(colours[on_rim], _LEAST_RIM)
    ]
    weights, bare = max(fits, key=likelihood)
    noise = np.median(difference(colours - terms[inside] @ weights)[bare])
    lit = (terms @ weights).clip(0, 255).round().astype(np.uint8)
    offsets = np.subtract(pixels, cv2.resize(lit, (width, height)), dtype=np.float32)
    offsets[~region] = 0
    return Paper(_contrast(offsets), float(noise), float(bare[on_rim].mean()))


def _contrast(offsets: NDArray[np.float32]) -> Levels:
    """How far each pixel is from the paper: towards the ink's colour, if all ink has one.

    Dark lines between white pieces on a colour then count as gaps, and not as fainter ink.
    """
    distance = difference(offsets)
    is_ink = distance > 2 * SAME_COLOUR
    if not is_ink.any():
        return distance
    usual = np.median(offsets[is_ink][:: int(is_ink.sum()) // 1000 + 1], axis=0)
    towards: Levels = (offsets @ usual / (3 * difference(usual) + 1e-6)).clip(0)
    other = (is_ink & (towards < _SAME_HUE * distance)).astype(np.uint8)
    line = int(np.clip(math.sqrt(is_ink.sum()) / 30, 2, _WIDEST_LINE // 2))
    return distance if least(other, line).any() else towards


def common_colours(pixels: Pixels) -> list[NDArray[np.float32]]:
    """The colours of which a picture has much, commonest first."""
    return _common(_samples(pixels), _LEAST_PATCH)


def is_drawn(pixels: Pixels) -> bool:
    """Whether a picture's main colours are flat to within rounding, as no camera's are."""
    samples = _samples(pixels)
    flat = 0
    for colour in _common(samples, _LEAST_PATCH):
        alike = samples[difference(samples - colour) < SAME_COLOUR]
        flat += (difference(alike - np.median(alike, axis=0).astype(np.float32)) <= _ROUNDING).sum()
    return bool(flat > _FLAT_SHARE * len(samples))


def is_photographic(pixels: Pixels) -> bool:
    """Whether much of a picture is in none of a few flat colours, as paper and pieces are."""
    here, beside = _samples(pixels), _samples(np.roll(pixels, (2, 2), axis=(0, 1)))
    smooth = here[difference(here - beside) < SAME_COLOUR]  # not on an edge or a speck
    if len(smooth) < len(here) / 2:
        return True
    flat = np.array(_common(smooth, _LEAST_PATCH)[: CLASSIC.count + 2])
    strays = difference(smooth[:, None] - flat).min(axis=1) > SAME_COLOUR
    return bool(strays.mean() > _MOST_STRAYS)


def _samples(pixels: Pixels) -> NDArray[np.float32]:
    step = max(pixels.shape) // 30 + 1
    return pixels[::step, ::step].reshape(-1, 4).astype(np.float32)


def _common(colours: NDArray[np.float32], share: float) -> list[NDArray[np.float32]]:
    """The commonest colour, and any others that have this share."""
    alike = difference(colours[:, None] - colours[None]) < SAME_COLOUR
    common: list[NDArray[np.float32]] = []
    while (counts := alike.sum(axis=1)).max() > (share * len(colours) if common else 0):
        common.append(colours[counts.argmax()])
        alike = alike & ~alike[counts.argmax()]
    return common


def _terms(height: int, width: int) -> NDArray[np.float32]:
    """The value of each term of the polynomial at each sample."""
    y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
    powers = [(i, j) for i in range(_DEGREE + 1) for j in range(_DEGREE + 1 - i)]
    return np.stack([x**i * y**j for i, j in powers], axis=-1).astype(np.float32)


def _lighting(
    colours: NDArray[np.float32], terms: NDArray[np.float32], seed: NDArray[np.float32]
) -> tuple[NDArray[np.float32], Mask]:
    """The polynomial that follows the paper outwards from one colour, and the samples on it."""
    bare = difference(colours - seed) < SAME_COLOUR
    stiffness = np.diag([0] + [_STIFFNESS] * (terms.shape[1] - 1))
    for _ in range(_ROUNDS):
        known = terms[bare].astype(float)
        weights = np.linalg.solve(
            known.T @ known + stiffness * len(known) / 10, known.T @ colours[bare]
        ).astype(np.float32)
        errors = difference(colours - terms @ weights)
        before, bare = bare, errors <= max(SAME_COLOUR, 3 * float(np.median(errors[bare])))
        if (before == bare).all():
            break
    return weights, bare
