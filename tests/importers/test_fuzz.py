"""Whatever the bytes, a reader gives sound figures or a message: no other error, no warning.

Set FUZZ_EXAMPLES for a longer run.
"""

import os
import warnings

import pytest
import shapely
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tangram_tools.errors import TangramError
from tangram_tools.figures.found import Unreadable
from tangram_tools.importers.recognise import figures_in
from tests.importers.drawn import COLOURS, picture, saved, svg
from tests.importers.programs.test_programs import GTANS, PECES

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
TEXTS = {
    "points": "Cat\nname;x;y\na;0;0\na;1,5;0\na;1 + √2;2\na;0;3",
    "brackets": "A = (0, 0), B = (1.5, 0)\nC = (sqrt(2), 2)",
    "wkt": "MULTIPOLYGON (((0 0, 3 0, 3 3, 0 3, 0 0), (1 1, 2 1, 2 2, 1 1)), ((4 0, 5 0, 5 1)))",
    "json": '{"type": "Feature", "properties": {"name": "a"}, "geometry": '
    '{"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [0, 1]]]}}',
    "toml": 'name = "a"\noutline = [[0, 0], ["sqrt2", 0], [0, 1]]',
    "named wkt": 'id;wkt\n1;"CURVEPOLYGON (COMPOUNDCURVE ((0 0, 3 0), (3 0, 0 3, 0 0)))"',
    "gtans": GTANS,
    "peces": PECES,
    "styled svg": svg(
        "<style>@media screen{.a{--c:oklch(.5 .1 9);fill:var(--c);transform:rotate(9deg);"
        "transform-origin:left 5%}}</style><clipPath id='c'><circle r='30'/></clipPath>"
        "<mask id='m'><rect width='9' height='9' fill='#fff'/></mask><svg viewBox='0 0 50 50'>"
        "<path class='a' clip-path='url(#c)' mask='url(#m)' d='M0 0h9v9z'/></svg>"
    ),
    "svg": svg(
        '<style>.a { fill: #f00; opacity: 1 }</style><g transform="rotate(30) scale(2 1)">'
        '<path id="p" class="a" d="M0 0h9v9a1 1 0 0 1-2 1c0 1 1 2-3 0z"/>'
        '<use href="#p" x="9%"/><rect width="3mm" height="4" rx="1" fill="rgb(1,2,3)"/></g>'
    ),
}
SCRAPS = st.sampled_from(
    [*"0159-+.,;:()[]{}<>\"'=#%&/\\ \t\n\0e√", "", "nan", "1e308", "1e-320", "null", "EMPTY", "²"]
)
SPOTS = st.floats(0, 1)
RINGS = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=3, max_size=7)


def check(data, split=False):
    with warnings.catch_warnings(action="error"):
        try:
            found = figures_in(data, "file", split=split)
        except TangramError as error:
            found = [Unreadable("file", error)]
    assert found
    for one in found:
        if isinstance(one, Unreadable):
            assert one.error.cure
            assert len(str(one.error)) < 400
        else:
            assert one.outline.shape.is_valid
            assert one.outline.shape.area == pytest.approx(8)


@pytest.mark.parametrize("kind", TEXTS)
@seeded
@given(st.lists(st.tuples(SPOTS, st.integers(0, 4), SCRAPS), min_size=1, max_size=3))
def test_mistyped_text(kind, edits):
    text = TEXTS[kind]
    for spot, length, scrap in edits:
        at = int(spot * len(text))
        text = text[:at] + scrap + text[at + length :]
    check(text.encode())


@seeded
@given(st.binary(max_size=60) | st.lists(SCRAPS, max_size=40).map("".join).map(str.encode))
def test_any_bytes(data):
    check(data)


@seeded
@given(
    st.lists(st.tuples(RINGS, st.sampled_from(["red", "white", "none"])), min_size=1, max_size=4),
    st.booleans(),
)
def test_any_polygons_in_a_drawing(shapes, split):
    body = "".join(
        f'<polygon points="{" ".join(f"{x},{y}" for x, y in ring)}" fill="{fill}" stroke="blue"/>'
        for ring, fill in shapes
    )
    check(svg(body).encode(), split)


@seeded
@given(st.lists(RINGS, min_size=1, max_size=4), st.sampled_from([None, "black"]), st.booleans())
def test_any_polygons_in_a_picture(rings, line, split):
    shapes = [
        shapely.Polygon(ring).buffer(0.05) | shapely.Point(ring[0]).buffer(0.1) for ring in rings
    ]
    check(saved(picture(shapes, COLOURS, size=100, margin=0.02, line=line)), split)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
@seeded
@given(st.lists(st.tuples(SPOTS, st.integers(0, 255)), min_size=1, max_size=3))
def test_damaged_pictures(kind, edits):
    data = bytearray(saved(picture([shapely.Polygon([(0, 0), (1, 0), (0, 1)])], size=60), kind))
    for spot, byte in edits:
        data[int(spot * (len(data) - 1))] = byte
    check(bytes(data))
