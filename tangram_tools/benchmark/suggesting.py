"""How long `tangram suggest` takes for one picture, from reading it to drawing the suggestions."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from tangram_tools.benchmark.samples import Samples
from tangram_tools.benchmark.timing import TANGRAM, Line, command, in_imports


def suggestions(figures: Samples, size: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        picture, sheet = Path(folder, "duck.png"), Path(folder, "suggestions.png")
        _duck().save(picture)
        ratio = in_imports(command(*TANGRAM, "suggest", picture, "-o", sheet), 3 + size // 200)
    yield Line("suggest for one picture / import shapely, typer", ratio, "×", "≤ 10")


def _duck() -> Image.Image:
    image = Image.new("RGB", (800, 600), "white")
    draw = ImageDraw.Draw(image)
    draw.polygon([(90, 230), (300, 320), (190, 430)], "gold")
    draw.polygon([(610, 150), (750, 200), (610, 230)], "orange")
    draw.ellipse((150, 270, 630, 540), "gold")
    draw.ellipse((440, 80, 640, 300), "gold")
    draw.ellipse((560, 140, 585, 165), "black")
    return image
