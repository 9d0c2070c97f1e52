"""Point lists, WKT and GeoJSON: the formats that are given as coordinates."""

import json

import numpy as np
import pytest
import shapely
from shapely import affinity
from shapely.geometry import mapping

from tangram_tools.errors import TangramError
from tangram_tools.importers.recognise import figures_in
from tangram_tools.solver.explain import why_not
from tests.importers.drawn import error_in, read, svg

TRIANGLE = [(-1, 0), (0, 2), (1.5, 0)]


def corners(figure):
    outline = figure.outline
    given = (point * outline.scale + outline.origin for ring in outline.rings for point in ring)
    return sorted((round(point.real, 6), round(point.imag, 6)) for point in given)


@pytest.mark.parametrize(
    "text",
    [
        "-1,0\n1.5,0\n0,2",
        "0,2\n1.5,0\n1.5,0\n0,0\n-1,0\n0,2\n",
        "-1;0\r\n1,5;0\r\n;\r\n\r\n0;2",
        "−1\t0\n1,5\t0\n0\t2",
        "-1 0\n1,5   0\n0 2",
        "-1, 0\n1,5, 0\n0, 2",
        '"-1","0"\n"1,5","0"\n"0","2"',
        "Cat, 2024\n\nX,Y\n-1,0\n1.5,0\n0,2\nTotal,0.5,2\nDrawn by Ann",
        "Polygon (cat)\n# a remark\n-1,0\n1.5,0\n0,2",
        "sep=;\nY;X\n0;-1\n0;1,5\n2;0",
        "#,note,X (cm),coord_y,z\n1,a,-1,0,7\n2,b,1.5,0,8\n3,c,0,2,1",
        ",x,y\n0,-1,0\n1,1.5,0\n2,0,2",
        "1 -1 0\n2 1.5 0\n3 0 2",
        "-1,0,5\n1.5,0,5\n0,2,5",
        "A,-1,0\nB,1.5,0\nC,0,2",
        "1. -1, 0\n2. 1.5, 0\n3. 0, 2",
        "| x | y |\n|---|---|\n| -1 | 0 |\n| 1.5 | 0 |\n| 0 | 2 |",
        "A = (-1; 0)\nB = (1,5; 0)\nC = (0; 2)",
        "points = [(-1, 0), (1.5, 0), (0, 2)]",
        "[-1, 0],\n[1.5, 0],\n[0, 2]",
        "x=-1, y=0\nx=1.5, y=0\nx=0, y=2",
        "-1,0 1.5,0 0,2",
        "(-1, 0) (3/√4, 0) (0, sqrt(2)*sqrt(2))",
        "-1 0\n1 + 1/2 0\n0 √2√2",
        "POLYGON ((-1 0, 1.5 0, 0 2, -1 0))",
        "SRID=4326;polygon z((-1 0 1,1.5 0 1,\n0 2 1))",
        'WKT,name\n"MULTIPOLYGON (((-1 0,1.5 0,0 2,-1 0)))",cat',
        "GEOMETRYCOLLECTION (LINESTRING (-1 0, 1.5 0, 0 2))",
        "[[-1, 0], [1.5, 0], [0, 2]]",
        '[{"x": -1, "y": 0}, {"x": 1.5, "y": 0}, {"X": 0, "Y": 2}]',
        '// a remark\n{"type": "Polygon", "coordinates": [[[-1, 0], [1.5, 0], [0, 2]]]}',
        "outline\u00a0= [[-1, 0], [1.5, 0], [0, 2]]",
        "TRIANGLE ((-1 0, 1.5 0, 0 2, -1 0))",
        "CURVEPOLYGON ((-1 0, 1.5 0, 0 2, -1 0))",
        "CurvePolygon Z (CompoundCurve Z ((-1 0 1, 1.5 0 1), (1.5 0 1, 0 2 1, -1 0 1)))",
        "MULTISURFACE (((-1 0, 0 0, 0 2, -1 0)), CURVEPOLYGON (LINESTRING (0 0, 1.5 0, 0 2, 0 0)))",
        "TIN (((-1 0, 0 0, 0 2, -1 0)), ((0 0, 1.5 0, 0 2, 0 0)))",
        "GEOMETRYCOLLECTION (TRIANGLE ((-1 0, 1.5 0, 0 2, -1 0)))",
        "Triangle (my first)\nid,x,y\n1,-1,0\n2,1.5,0\n3,0,2",
        "name,x,y\nA,-1,0\nB,1.5,0\nC,0,2\nA,-1,0",
    ],
)
def test_coordinates_read_the_same_however_they_are_typed(text):
    [figure] = read(text)
    assert corners(figure) == TRIANGLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_usual_encoding_is_read(encoding):
    [figure] = read("Carré\nnom;x;y\nŒuf;-1;0\n;1,5;0\n;0;2".encode(encoding))
    assert (figure.name, corners(figure)) == ("Œuf", TRIANGLE)


@pytest.mark.parametrize("number", ["1,500.5", "1.500,5", "1 500,5"])
def test_thousands_are_read_where_a_decimal_mark_leaves_no_doubt(number):
    [figure] = read(f"0;0\n{number};0\n0;900")
    assert corners(figure)[-1] == (1500.5, 0)


@pytest.mark.parametrize(
    "text",
    [
        "0,0\n3,0\n3,3\n0,3\n0,0\n1,1\n1,2\n2,2\n2,1\n1,1",
        "0,0\n3,0\n3,3\n0,3\n0,1\n1,1\n1,2\n2,2\n2,1\n0,1",
        "POLYGON ((0 0, 3 0, 3 3, 0 3, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1))",
    ],
)
def test_a_second_ring_or_one_that_touches_itself_makes_a_hole(text, holed):
    assert error_in(text, holed) < 1e-6


def test_a_name_column_gives_several_figures():
    figures = read("figure,x,y\ncat,0,0\n,1,0\n,0,1\ndog,-1,0\ndog,1.5,0\ndog,0,2")
    assert [figure.name for figure in figures] == ["cat", "dog"]
    assert corners(figures[1]) == TRIANGLE


@pytest.mark.parametrize(
    ("heading", "first", "second", "names"),
    [
        ("name", ["Été", "e\u0301te\u0301", "ÉTÉ "], ["b"] * 3, ["Été", "b"]),
        ("Figure ID", ["7"] * 3, ["8", "", ""], ["7", "8"]),
        ("id,name", ["1,a", "2,a", "3,a"], ["4,b", "5,b", "6,b"], ["a", "b"]),
        ("name,id", ["A,1", "B,1", "C,1"], ["A,2", "B,2", "C,2"], ["1", "2"]),
        ("", ["a"] * 3, ["b"] * 3, ["a", "b"]),
    ],
)
def test_figures_are_told_apart_however_their_names_are_typed(heading, first, second, names):
    points = ["0,0", "1,0", "0,1", "-1,0", "1.5,0", "0,2"]
    rows = [f"{name},{point}" for name, point in zip(first + second, points, strict=True)]
    figures = read("\n".join([heading and f"{heading},x,y", *rows]))
    assert [figure.name for figure in figures] == names
    assert corners(figures[1]) == TRIANGLE


def test_a_mistyped_name_is_reported_and_merges_nothing():
    rows = b"name,x,y\ncat,0,0\ncat,1,0\ncat,0,1\ndgo,5,5\ndog,-1,0\ndog,1.5,0\ndog,0,2"
    cat, slip, dog = figures_in(rows, "file")
    assert (cat.name, corners(dog)) == ("cat", TRIANGLE)
    assert '"dgo", line 5: fewer than three' in str(slip.error)


@pytest.mark.parametrize(
    "table",
    [
        'WKT,id,Name\n"{0}",1,"a,\nb"\n"{0}",2,',
        "My figures\n\nname;geometry\na, b;{0}\n\n2;{0}",
        'id\twkt\na, b\t"{0}"\n2\t{0}',
    ],
)
def test_a_column_names_wkt_geometries(table):
    figures = read(table.format("POLYGON ((-1 0, 1.5 0,\n0 2))"))
    assert [figure.name for figure in figures] == ["a, b", "2"]


def test_a_bad_geometry_does_not_hide_the_next():
    bad, good = figures_in(b"POLYGON ((0 0, 1 x))\nPOLYGON ((-1 0, 1.5 0, 0 2))", "file")
    assert "not a valid WKT" in str(bad.error)
    assert corners(good) == TRIANGLE


REFUSED = [
    (" \n", "empty"),
    ("a few words", "not a figure in any format"),
    ("x,y\n", "both an x and a y"),
    ("A,1\nB,2", "both an x and a y"),
    ("0,0,1.5,0,0,2", "fewer than three"),
    ("0,0\n1,5,0\n0,2", "line 2.*more numbers"),
    ("x,y\n0,0\n1,5,0\n0,2", "line 3.*more numbers"),
    ("0,0,0,0\n1,5,0,0\n0,0,2,0", "which are x and y"),
    ("x1,y1,x2,y2\n0,0,1,0\n1,0,0,1\n0,1,0,0", "several columns"),
    ("0;0\n1,250;0\n0;2.5", "line 2.*thousands"),
    ("0,0\n(1),0\n0,2", "line 2.*negative"),
    ("0,O\n1.5,0\n0,2\n1,1", 'line 1: "O"'),
    ("0,0\n1,0\n#REF!,#REF!\n0,2", "line 3.*#REF"),
    ("0,0\nNaN,1\n1,0", "line 2.*not a finite"),
    ("0,0\n1,1\n2,2", "no area"),
    ("0,0\n1,1\n1,0\n0,1", r"crosses itself near \(0.5, 0.5\)"),
    ("1,2\n" * 30_000, "over the limit"),
    ("POLYGON EMPTY", "no area"),
    ("POLYGON ((0 0, 1 0, 0", "not a valid WKT"),
    ("POLYGON ((0 0, nan 0, 0 2, 0 0))", "point 2 is .nan"),
    ("POLYGON ((0 0, 1 1, 1 0, 0 1, 0 0))", "crosses itself"),
    ("CURVEPOLYGON (CIRCULARSTRING (0 0, 2 0, 0 0))", "curved"),
    ("POLYGON ((" + "1 2, " * 30_000 + "0 0))", "over the limit"),
    ("GEOMETRYCOLLECTION (" * 5000, "nests too deeply"),
    ("[" * 500_000, "nests too deeply"),
    ("[" + "[1, 2], " * 50_000, "over the limit"),
    ("outline = [" + "[1, 2], " * 50_000, "over the limit"),
    ("%PDF-1.7", "PDF is damaged"),
    ("  0\nSECTION\n  2\nENTITIES\n", "a CAD drawing"),
    ("#FIG 3.2\n2 3 0 1 0 7\n1 2 3 4", "Xfig"),
    ("\x01\x00\x00\x00\x07\x00\x00\x00\x00", "another program"),
    ("".join(f"op {'1 ' * (2 + n % 5)}\n" for n in range(20)), "another program"),
    ("PK\x03\x04", "office document"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_bad_or_ambiguous_coordinates_are_refused_with_the_cause(text, cause):
    with pytest.raises(TangramError, match=cause):
        read(text)


def as_points(shape):
    return "\n".join(f"{x},{y}" for x, y in shapely.get_coordinates(shape))


WRITERS = [
    as_points,
    lambda shape: shape.wkt,
    lambda shape: json.dumps(mapping(shape)),
    lambda shape: svg(f'<polygon points="{as_points(shape)}"/>'),
]
DISC = shapely.Point(0, 0).buffer(1.6)


def noisy(shape):
    noise = np.random.default_rng(1).normal
    ring = shapely.get_coordinates(shape.segmentize(0.1))[:-1]
    return shapely.Polygon(ring + noise(0, 0.01, ring.shape))


CURVES = [DISC, affinity.scale(DISC, 1, 0.4), DISC & shapely.box(-2, 0, 2, 2), noisy(DISC)]


@pytest.mark.parametrize("curve", CURVES)
def test_a_drawing_of_a_curve_is_no_figure(curve):
    with pytest.raises(TangramError, match="curved"):
        read(WRITERS[-1](curve))


@pytest.mark.parametrize("write", WRITERS[:-1])
@pytest.mark.parametrize("curve", CURVES)
def test_a_curve_given_as_points_is_explained_by_the_solver(write, curve):
    [figure] = read(write(curve))
    assert "curved" in why_not(figure.outline, (), figure.piece_set)


@pytest.mark.parametrize("write", WRITERS)
def test_rounded_noisy_and_many_sided_polygons_are_figures(write, shape):
    dodecagon = shapely.Point(0, 0).buffer(1, quad_segs=3).segmentize(0.05)
    for polygon in (shape.buffer(-0.2).buffer(0.2), noisy(shape), dodecagon):
        assert len(read(write(polygon))) == 1
