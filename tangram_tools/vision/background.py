"""The likely backgrounds of a picture, and how far each pixel stands out from them."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tangram_tools.pictures import Pixels
from tangram_tools.vision.pixels import (
    SAME_COLOUR,
    Levels,
    Mask,
    common_colours,
    difference,
    eroded,
)

_LEAST_RIM = 0.08
"""The share of a region's rim that a colour needs, to be tried as its background."""
_LEAST_COLOUR = 0.015
"""The share of a picture that a colour needs, to count as a main colour."""
_WHITE = 200
"""A colour is white if its red, green and blue are all above this level."""
_STIFFNESS = 0.0003
"""The regularisation weight that keeps the lighting polynomial flat where no background shows."""


class Background(NamedTuple):
    """One colour, lit as smoothly as a vignette or a soft shadow allows."""

    colours: Pixels
    """The background's colour at each point of a coarse grid over the picture."""
    noise: float
    """The median difference, in levels, between this model and the background's real pixels."""
    rim_share: float
    """The share of the region's rim that shows this background."""
    share: float
    """The share of the whole region that shows this background."""
    is_blank: bool
    """Whether it is white, as most paper is, or transparent."""

    @property
    def surrounds(self) -> bool:
        return self.rim_share > 1 - _LEAST_RIM

    def contrast(self, pixels: Pixels, region: Mask) -> Levels:
        """How far each pixel is from the background: towards the ink's colour, if all ink has one.

        Dark lines between white pieces on a colour then count as gaps, and not as fainter ink.
        """
        lit = cv2.resize(self.colours, pixels.shape[1::-1])
        offsets = np.subtract(pixels, lit, dtype=np.float32)
        offsets[~region] = 0
        distance = difference(offsets)
        is_ink = distance > 2 * SAME_COLOUR
        if not (inked := int(is_ink.sum())):
            return distance
        usual = np.median(offsets[is_ink][:: inked // 1000 + 1], axis=0)
        towards: Levels = (offsets @ usual / (3 * difference(usual) + 1e-6)).clip(0)
        other_ink = (is_ink & (towards < 0.85 * distance)).astype(np.uint8)
        widest_line = int(np.clip(math.sqrt(inked) / 30, 2, 6))
        return distance if eroded(other_ink, widest_line).any() else towards


def backgrounds_of(pixels: Pixels, region: Mask) -> list[Background]:
    """The backgrounds that a region may have, likeliest first.

    They are the colours of its rim, and white or transparent. A figure that is cropped tightly may
    leave little of its paper on the rim, or only what shows through a hole.
    """
    step = max(region.shape) / 80
    grid = np.ix_(
        *(
            np.linspace(0, n - 1, max(2, math.ceil(n / step))).round().astype(int)
            for n in region.shape
        )
    )
    inside = region[grid]
    on_rim = (eroded(np.pad(inside, 1).astype(np.uint8), 1)[1:-1, 1:-1] == 0)[inside]
    colours, terms = pixels[grid][inside].astype(np.float32), _polynomial_terms(*inside.shape)
    if not on_rim.any():
        return []

    def grown_from(seed: Levels) -> Background:
        weights, shows = _lighting(colours, terms[inside], seed)
        noise = np.median(difference(colours - terms[inside] @ weights)[shows])
        lit = (terms @ weights).clip(0, 255).round().astype(np.uint8)
        is_blank = bool(are_blank(colours[shows].mean(axis=0)))
        return Background(lit, float(noise), shows[on_rim].mean(), shows.mean(), is_blank)

    seeds = common_colours(colours[on_rim], _LEAST_RIM)
    blank = colours[are_blank(colours)]
    if len(blank) > _LEAST_COLOUR * len(colours) and not are_blank(np.array(seeds)).any():
        seeds.append(common_colours(blank[:: len(blank) // 200 + 1], 1)[0])
    return sorted(map(grown_from, seeds), key=_likelihood, reverse=True)


def _likelihood(background: Background) -> float:
    """A score that favours a background that is blank, or commoner on the rim than overall."""
    is_paper = background.is_blank and background.rim_share > _LEAST_RIM
    return background.rim_share - background.share + 0.6 * is_paper + background.surrounds


def are_blank(colours: NDArray[Any]) -> Mask:
    """Whether each colour is white or transparent."""
    return np.asarray((colours[..., :3].min(axis=-1) > _WHITE) | (colours[..., 3] < 255 - _WHITE))


def _polynomial_terms(height: int, width: int) -> Levels:
    """The value at each sample of each term of a polynomial of degree 4."""
    y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
    powers = [(i, j) for i in range(5) for j in range(5 - i)]
    return np.stack([x**i * y**j for i, j in powers], axis=-1).astype(np.float32)


def _lighting(colours: Levels, terms: Levels, seed: Levels) -> tuple[Levels, Mask]:
    """Fit the lighting outwards from a seed colour. Return its weights and the samples it fits."""
    shows = difference(colours - seed) < SAME_COLOUR
    stiffness = np.diag([0] + [_STIFFNESS] * (terms.shape[1] - 1))
    for _ in range(10):
        known = terms[shows].astype(float)
        normal = known.T @ known + stiffness * len(known)
        weights = np.linalg.solve(normal, known.T @ colours[shows]).astype(np.float32)
        errors = difference(colours - terms @ weights)
        before, shows = shows, errors <= max(SAME_COLOUR, 3 * float(np.median(errors[shows])))
        if (before == shows).all():
            break
    return weights, shows


def main_colours(pixels: Pixels) -> list[Levels]:
    """The colours that cover much of a picture, commonest first."""
    return common_colours(_samples(pixels), _LEAST_COLOUR)


def is_photo(pixels: Pixels) -> bool:
    """Whether a camera or a scanner made the picture. A drawing's colours are mostly flat."""
    samples, flat = _samples(pixels), 0
    for colour in main_colours(pixels):
        alike = samples[difference(samples - colour) < SAME_COLOUR]
        flat += (difference(alike - np.median(alike, axis=0).astype(np.float32)) <= 1.5).sum()
    return bool(flat <= 0.7 * len(samples))


def _samples(pixels: Pixels) -> Levels:
    step = max(pixels.shape) // 30 + 1
    return pixels[::step, ::step].reshape(-1, 4).astype(np.float32)


def without_edge_lines(pixels: Pixels) -> Pixels:
    """Paint out any thin line that a frame or a screenshot left along a side of the picture."""
    depth = max(3, min(pixels.shape[:2]) // 100)
    if min(pixels.shape[:2]) < 20 * depth:
        return pixels
    cleaned = pixels
    for turns in range(4):
        band = np.rot90(cleaned, turns)[: depth + 1].astype(np.float32)
        is_line = (difference(band - band[depth]) > 2 * SAME_COLOUR) & ~are_blank(band)
        if is_line.mean(axis=1).max() > 0.6:
            cleaned = cleaned.copy()
            np.rot90(cleaned, turns)[:depth] = band[depth]
    return cleaned


def steady_threshold(pixels: Pixels) -> Levels | None:
    """Each pixel's margin over the best threshold, positive on ink; None if no ink is found.

    This suits a print under a hard shadow, which no smooth background fits. Ink stays darker, or
    paler, than its page in light and in shade. So it is a set of straight-sided patches that keeps
    its area over a range of thresholds.
    """
    lightness = np.minimum.reduce(cv2.split(cv2.GaussianBlur(pixels, (0, 0), 0.8))[:3])
    (dark, dark_level), (pale, pale_level) = map(_steadiest, (lightness, 255 - lightness))
    if not dark and not pale:
        return None
    # What seems a pale figure may be the lit part of the page round a dark one.
    if pale > 2 * dark:
        return np.asarray(lightness - np.float32(254.5 - pale_level) - 1, np.float32)
    return np.asarray(np.float32(dark_level - 0.5) - lightness, np.float32)


def _steadiest(lightness: Pixels) -> tuple[float, int]:
    """How steady the ink is over the best run of thresholds, and the threshold in its middle."""
    thresholds = range(12, 250, 10)
    areas = [_area_of_polygons(lightness < level) for level in thresholds]
    runs: list[list[int]] = []
    for index, area in enumerate(areas):
        if runs and area and abs(areas[index - 1] - area) < 0.06 * area:
            runs[-1].append(index)
        else:
            runs.append([index])
    steadiness, run = max(((len(run) - 1) * areas[run[0]] ** 0.4, run) for run in runs)
    return steadiness, thresholds[run[len(run) // 2]]


def _area_of_polygons(mask: Mask) -> float:
    """The total area of straight-sided patches, except pages and those at the picture's edge."""
    height, width = mask.shape
    rings, links = cv2.findContours(mask.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    total = 0.0
    for index, ring in enumerate(rings):
        if len(ring) < 4 or links[0, index, 3] >= 0:
            continue
        x, y, across, down = cv2.boundingRect(ring)
        area = cv2.contourArea(ring)
        if area > mask.size / 4000 and 0 < x < width - across and 0 < y < height - down:
            corners = cv2.approxPolyDP(ring, 1 + 0.012 * area**0.5, closed=True)
            length = cv2.arcLength(corners, closed=True)
            is_smooth = cv2.arcLength(ring, closed=True) < 1.25 * length
            has_long_sides = length / len(corners) > 0.17 * area**0.5
            is_round = len(corners) > 7 and length**2 < 13.6 * area
            holes = sum(
                cv2.contourArea(rings[i]) for i in np.flatnonzero(links[0, :, 3] == index).tolist()
            )
            is_page = len(corners) == 4 and holes > 0.004 * area
            total += (area - holes) * (
                is_smooth and has_long_sides and not is_round and not is_page
            )
    return total if total > 600 else 0.0
