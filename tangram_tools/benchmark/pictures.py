"""How long pictures take: a phone's photo, a clean silhouette, and clip art to suggest for."""

import io
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from tangram_tools.benchmark.samples import Samples
from tangram_tools.benchmark.solving import check_time
from tangram_tools.benchmark.timing import (
    TANGRAM,
    Line,
    command,
    in_imports,
    peak_megabytes,
    seconds,
)
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.rings import polygons_of
from tangram_tools.importers.recognise import figures_in
from tangram_tools.solver.policy import solve

_PAINTS = ("#c22", "#25b", "#ec2", "#284", "#e72", "#739", "#2ab")
_PHOTO, _SILHOUETTE = (4000, 3000), (500, 500)


def pictures(figures: Samples, size: int) -> Iterator[Line]:
    some = figures.exact[: max(3, size // 20)]
    files = list(map(_silhouette, some))
    _read_and_solve(files[0])  # so that no import is timed
    pairs = [
        (check_time(figure), seconds(partial(_read_and_solve, file)))
        for figure, file in zip(some, files, strict=True)
    ]
    yardstick, reading = np.median(pairs, axis=0)
    what = f"read and solve a 500-pixel silhouette, median of {len(some)}"
    yield Line(what, reading / yardstick, "yardsticks", "≤ 25")
    with tempfile.TemporaryDirectory() as folder:
        _photo(some[0]).save(photo := Path(folder, "photo.jpg"), quality=90)
        ratio = in_imports(command(*TANGRAM, "solve", photo), runs=3)
        yield Line("solve a 12-megapixel photo / import shapely, typer", ratio, "×", "≤ 8")
        if sys.platform != "win32":
            yield Line("peak memory for that", peak_megabytes("solve", photo), "MB", "< 500")


def suggestions(figures: Samples, size: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        picture, sheet = Path(folder, "duck.png"), Path(folder, "suggestions.png")
        _duck().save(picture)
        ratio = in_imports(command(*TANGRAM, "suggest", picture, "-o", sheet), 3 + size // 200)
    yield Line("suggest for one picture / import shapely, typer", ratio, "×", "≤ 10")


def _read_and_solve(file: bytes) -> None:
    for figure in figures_in(file, "picture"):
        if isinstance(figure, Figure):
            solve(figure.outline, laid=figure.laid, traced=figure.traced)


def _paint(image: Image.Image, shape: BaseGeometry, whole: BaseGeometry, ink: str) -> None:
    """Paint a shape, placed so that `whole` is centred and spans two thirds of the height."""
    left, bottom, right, top = whole.bounds
    scale = 2 / 3 * image.height / max(right - left, top - bottom)
    middle = np.array([left + right, bottom + top]) / 2
    for part in polygons_of(shape):
        for index, ring in enumerate(shapely.get_rings(part)):
            at = (shapely.get_coordinates(ring) - middle) * (scale, -scale) + np.divide(
                image.size, 2
            )
            ImageDraw.Draw(image).polygon(at.ravel().tolist(), "white" if index else ink)


def _silhouette(figure: Figure) -> bytes:
    image, file = Image.new("L", (3 * _SILHOUETTE[0], 3 * _SILHOUETTE[1]), "white"), io.BytesIO()
    _paint(image, figure.outline.shape, figure.outline.shape, "black")
    image.reduce(3).save(file, "PNG")
    return file.getvalue()


def _photo(figure: Figure) -> Image.Image:
    """Painted pieces on grainy wood, at a tilt, in uneven light, with a sensor's noise."""
    rng = np.random.default_rng(0)
    grain = rng.normal(1, 0.07, (500, 20, 1)) * np.linspace(1.1, 0.8, 20)[:, None] * (175, 125, 78)
    image = Image.fromarray(grain.clip(0, 255).astype(np.uint8)).resize(_PHOTO)
    pieces = figure.outline.in_units(solve(figure.outline).pieces)
    for piece, paint in zip(pieces, _PAINTS, strict=True):
        _paint(image, piece.polygon.buffer(-0.01), figure.outline.shape, paint)
    tilt = (1, 0.12, 0, 0, 1.25, 0, 0, 6e-5)
    image = image.transform(_PHOTO, Image.Transform.PERSPECTIVE, tilt, Image.Resampling.BILINEAR)
    noise = rng.integers(0, 12, (*_PHOTO[::-1], 3), np.uint8)
    return Image.fromarray(np.minimum(np.asarray(image), 244) + noise)


def _duck() -> Image.Image:
    image = Image.new("RGB", (800, 600), "white")
    draw = ImageDraw.Draw(image)
    draw.polygon([(90, 230), (300, 320), (190, 430)], "gold")
    draw.polygon([(610, 150), (750, 200), (610, 230)], "orange")
    draw.ellipse((150, 270, 630, 540), "gold")
    draw.ellipse((440, 80, 640, 300), "gold")
    draw.ellipse((560, 140, 585, 165), "black")
    return image
