"""Draw figures as people have them, and measure how far what is read back is from the truth."""

import io

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely import affinity

from tangram_tools.figures.found import Unreadable
from tangram_tools.geometry.rings import polygons_of
from tangram_tools.importers.recognise import figures_in

COLOURS = ["#d22", "#26c", "#fe6", "#2a5", "#111", "#f9c", "#f80"]
FINE = 4
"""Pictures are drawn this much too large and then reduced, which anti-aliases them."""


def read(data, split=False):
    """The figures in bytes or text. Raises the error of the first that is unreadable."""
    found = figures_in(data.encode() if isinstance(data, str) else data, "file", split=split)
    for figure in found:
        if isinstance(figure, Unreadable):
            raise figure.error
    return found


def error_of(figure, shape):
    """The share of a shape's area by which a figure differs from it, size and place aside."""

    def standard(shape):
        scale, centre = shape.area**-0.5, shapely.get_coordinates(shape.centroid)
        return shapely.transform(shape, lambda points: (points - centre) * scale).buffer(0)

    one, other = standard(figure.outline.shape), standard(shape)
    return one.symmetric_difference(other, grid_size=1e-8).area


def error_in(data, shape):
    [figure] = read(data)
    return error_of(figure, shape)


def turned(shape, degrees):
    return affinity.rotate(shape, degrees, origin=(0, 0))


def picture(shapes, fills=("black",), paper="white", size=300, margin=0.08, line=None, width=2):
    """Shapes with y up, fitted to a picture; with `line`, each is outlined in that colour."""
    left, bottom, right, top = shapely.total_bounds(shapes)
    scale = size * (1 - 2 * margin) / max(right - left, top - bottom)
    across = [round(side * scale + 2 * margin * size) for side in (right - left, top - bottom)]
    image = Image.new("RGBA", [side * FINE for side in across], paper)

    def paint(shape, colour):
        mask = Image.new("1", image.size)
        for part in sorted(polygons_of(shape), key=lambda part: -part.envelope.area):
            for index, ring in enumerate((part.exterior, *part.interiors)):
                points = (np.array(ring.coords) - (left, top)) * (scale, -scale) + margin * size
                ImageDraw.Draw(mask).polygon((points * FINE).ravel().tolist(), fill=index == 0)
        image.paste(colour, mask=mask)

    for index, shape in enumerate(shapes):
        paint(shape, fills[index % len(fills)])
    if line:
        paint(shapely.union_all([s.boundary.buffer(width / 2 / scale) for s in shapes]), line)
    return image.reduce(FINE)


def saved(image, kind="PNG", **options):
    stream = io.BytesIO()
    (image.convert("RGB") if kind == "JPEG" else image).save(stream, kind, **options)
    return stream.getvalue()


def speckled(image, count=150):
    random, pen = np.random.default_rng(1), ImageDraw.Draw(image)
    for index, spot in enumerate(random.random((count, 2)) * image.size):
        pen.circle(spot.tolist(), random.uniform(0.5, 2), "white" if index % 2 else "black")
    return image


def scanned(image):
    """With grain, on yellowed paper that darkens towards one corner."""
    levels = np.asarray(image.convert("RGB"), float) * 0.85 + 30
    y, x = np.mgrid[0 : 1 : image.height * 1j, 0 : 1 : image.width * 1j]
    light = (1 - 0.25 * x**2 - 0.2 * y)[..., None] * (1, 0.97, 0.88)
    grain = np.random.default_rng(1).normal(0, 6, levels.shape)
    return Image.fromarray((levels * light + grain).clip(0, 255).astype(np.uint8))


def svg(body, attributes='viewBox="-50 -50 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'


def path_data(shape):
    """SVG path data for a shape with y up."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    return " ".join("M" + " ".join(f"{x},{-y}" for x, y in ring.coords) + "Z" for ring in rings)
