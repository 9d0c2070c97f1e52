import gzip

import pytest
import shapely
from shapely import affinity

from tangram_tools.errors import TangramError
from tangram_tools.importers.recognise import figures_in
from tangram_tools.solver.policy import solve
from tangram_tools.storage.piece_sets import read_piece_set
from tests.importers.drawn import error_in, error_of, path_data, read, svg, turned

EXACT = 1e-4
BOOT = shapely.Polygon([(0, 0), (0, -20), (30, -20), (30, -10), (10, -10), (10, 0)])
"""What most of these drawings show, with y up."""
PATH = '<path d="M0 0V20H30V10H10V0Z"/>'
DECOY = 'x="-30" y="-30" width="25" height="20"'
LEG, FOOT = '<rect width="10" height="20"/>', '<rect x="10" y="10" width="20" height="10"/>'


def paths(shapes, attributes=""):
    return "".join(f'<path d="{path_data(shape)}" {attributes}/>' for shape in shapes)


@pytest.mark.parametrize(
    "body",
    [
        PATH,
        '<path d="m0,0 0,20 30,0 0-10-20,0 0-1e1z"/>',
        '<path d="M0 0C0 5 0 15 0 20Q15 20 30 20V10H10V0"/>',
        '<polygon points="0,0 0,20 30,20 30,10 10,10 10,0"/>',
        LEG + FOOT,
        f'<g fill="#930" fill-opacity="0.098">{PATH}</g>',
        PATH + '<rect x="-45" y="-45" width="40" height="20"/><text x="-40" y="-30">Boots</text>',
        LEG + '<g transform="translate(10)"><g transform="rotate(90 5 15) scale(1 2)">'
        '<rect y="0" width="10" height="10"/></g></g>',
        '<defs><rect id="a" width="10" height="10"/></defs><use href="#a"/>'
        + "".join(f'<use xlink:href="#a" x="{x}" y="10"/>' for x in (0, 10, 20)),
        LEG + '<symbol id="s" viewBox="0 0 2 1"><rect width="2" height="1"/></symbol>'
        '<use href="#s" x="10" y="10" width="20" height="10"/>',
        LEG + '<rect x="7.5pt" y="10%" width="0.208333333in" height="2.64583333mm"/>',
        PATH + f'<g style="display:none"><rect {DECOY}/></g>',
        PATH + f'<g visibility="hidden"><rect {DECOY}/></g><rect opacity="0" {DECOY}/>',
        PATH + f"<clipPath><rect {DECOY}/></clipPath><mask><rect {DECOY}/></mask>",
        f'{PATH}<g class="x"><rect {DECOY}/></g><style>.x rect {{ fill: none }}</style>',
        f'<style>#a{{fill:none}}.b{{fill:red}}</style>{PATH}<rect id="a" class="b" {DECOY}/>',
        PATH + '<rect x="500" width="25" height="20"/>',
        '<rect x="-50" y="-50" width="100%" height="100%" fill="white"/>' + PATH,
        f'<rect x="-50" y="-50" width="100" height="100"/><g fill="#fff">{PATH}</g>',
        f'<g fill="white">{PATH}</g>',
        f'<g fill="none" stroke="red"><rect x="-9" y="-9" width="50" height="40"/></g>{PATH}',
        f'<g fill="none" stroke="black">{PATH}</g>',
        f'<g stroke="black" stroke-width="3">{PATH}</g><text y="30">boot</text>',
        '<path d="M0 0V20H30V10L10 0Z"/><path d="M10 0V10H30Z" fill="white"/>',
    ],
)
def test_a_drawing_reads_as_what_it_shows(body):
    [figure] = read(svg(body))
    assert error_of(figure, BOOT) < 0.001
    assert figure.outline.origin == pytest.approx(-20j, abs=0.01)


@pytest.mark.parametrize(
    ("inner", "rule", "has_hole"),
    [("h1v1h-1z", "nonzero", False), ("v1h1v-1z", "nonzero", True), ("h1v1h-1z", "evenodd", True)],
)
def test_fill_rules(inner, rule, has_hole):
    [figure] = read(svg(f'<path fill-rule="{rule}" d="M0 0h3v3h-3z M1 1{inner}"/>'))
    assert len(figure.outline.rings) == 1 + has_hole


def test_white_painted_on_a_square_is_a_hole(holed):
    body = '<rect width="3" height="3"/><rect x="1" y="1" width="1" height="1" fill="white"/>'
    assert error_in(svg(body), holed) < EXACT


@pytest.mark.parametrize(
    "draw",
    [
        paths,
        lambda pieces: paths(pieces, 'fill="white" stroke="black"'),
        lambda pieces: paths(pieces, 'fill="none" stroke="black"'),
        lambda pieces: paths(piece.buffer(-0.05) for piece in pieces),
        lambda pieces: paths(piece.buffer(-0.1).buffer(0.07) for piece in pieces),
    ],
    ids=["touching", "white", "unfilled", "shaved", "rounded"],
)
def test_seven_pieces_make_one_exact_outline(draw, pieces, shape):
    [figure] = read(svg(draw([turned(piece, 20) for piece in pieces])))
    assert error_of(figure, turned(shape, 20)) < 0.001
    assert [len(ring) for ring in figure.outline.rings] == [4]


def test_lines_between_pieces_only_are_filled(pieces, shape):
    lines = shapely.union_all([piece.boundary for piece in pieces]) - shape.boundary.buffer(1e-6)
    assert error_in(svg(paths([shape - lines.buffer(0.04)])), shape) < 0.005


def test_pieces_drawn_apart_are_pushed_together(pieces):
    apart = [affinity.translate(p, p.centroid.x / 10, p.centroid.y / 10) for p in pieces]
    [figure] = read(svg(paths(apart)))
    assert len(figure.outline.rings) == 1
    assert solve(figure.outline).misfit < 0.01


def test_a_wrong_piece_is_not_made_right(pieces):
    wrong = [affinity.scale(pieces[0], 0.75, 0.75), *pieces[1:]]
    assert error_in(svg(paths(wrong)), shapely.union_all([p.buffer(1e-6) for p in wrong])) < 0.01


@pytest.mark.parametrize("draw", ['fill="#888"', 'fill="none" stroke="black" stroke-width=".02"'])
@pytest.mark.parametrize("name", ["classic", "pentominoes"])
def test_the_pieces_of_any_set_are_kept_as_laid(name, draw):
    piece_set = read_piece_set(name)
    drawn = [piece.polygon for piece in piece_set.packing]
    [figure] = figures_in(svg(paths(drawn, draw), "").encode(), "file", piece_set=piece_set)
    laid = [piece.polygon for piece in figure.outline.as_given(figure.laid)]
    assert all(min(piece.hausdorff_distance(laid)) < 0.005 for piece in drawn)


def test_lines_on_a_coloured_page_are_the_figure_and_the_page_is_not():
    page = '<rect x="-50" y="-50" width="100" height="100" fill="#cde"/>'
    assert error_in(svg(f'{page}<g fill="none" stroke="black">{PATH}</g>'), BOOT) < 0.001


def test_a_white_piece_counts_if_the_set_lacks_it(pieces, shape):
    assert error_in(svg(paths(pieces[:-1]) + paths(pieces[-1:], 'fill="white"')), shape) < EXACT


def test_a_piece_drawn_in_on_its_figure_is_no_hole_but_another_shape_is(pieces, shape, holed):
    edged = 'fill="white" stroke="black" stroke-width=".02"'
    assert error_in(svg(paths([shape]) + paths(pieces[3:4], edged)), shape) < EXACT
    square, hole = (shapely.Polygon(ring) for ring in shapely.get_rings(holed))
    assert error_in(svg(paths([square]) + paths([hole], edged)), holed) < EXACT


def test_a_packed_drawing_is_read():
    assert error_in(gzip.compress(svg(PATH).encode()), BOOT) < EXACT


def test_illustrators_entities_are_read():
    head = '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY st "fill:red">]>'
    assert error_in(head + svg(f'<g style="&st;">{PATH}</g>'), BOOT) < EXACT


@pytest.mark.parametrize(
    "link",
    [
        svg('<use href="{}#a"/>'),
        svg('<image href="{}" width="9" height="9"/>'),
        '<!DOCTYPE svg [<!ENTITY e SYSTEM "{}">]>' + svg("&e;"),
    ],
)
def test_a_linked_file_is_not_opened(tmp_path, link):
    linked = tmp_path / "linked.svg"
    linked.write_text(svg(f'<g id="a">{PATH}</g>'))
    with pytest.raises(TangramError, match=r"link|<image>"):
        read(link.format(linked))


FAN_OUT = "".join(f'<g id="a{n}">' + f'<use href="#a{n - 1}"/>' * 9 + "</g>" for n in range(1, 12))
LAUGHS = "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 9}">' for n in range(1, 12))
STAR = " ".join(f"{n * 37 % 41},{n * 53 % 43}" for n in range(3000))
REFUSED = {
    "curved": svg('<circle r="20"/>'),
    "no shape with an area": svg('<polygon points="0,0 4,4 9,9"/>'),
    "crosses itself": svg('<polygon points="0,0 9,9 9,0 0,9"/>'),
    "NaN": svg('<polygon points="0,0 9,NaN 9,0 0,9"/>'),
    "out of range": svg('<polygon points="0,0 9,1e99 9,0"/>'),
    "not valid SVG": svg(PATH)[:-9],
    "points of a <path> are not valid": svg('<path d="M0 0L5"/>'),
    "not SVG": "<html><p>cat</p></html>",
    "entities": f'<!DOCTYPE svg [<!ENTITY a0 "ha">{LAUGHS}]>' + svg("&a11;"),
    "elements, counting each": svg(FAN_OUT),
    "nesting, counting each": svg('<g id="a"><use href="#a"/></g>'),
    "levels of nesting": svg("<g>" * 5000),
    "numbers": svg('<path d="M0 0' + " 1 2" * 150_000 + '"/>'),
    "overlapping sides": svg(f'<polygon points="{STAR}"/>'),
    "off its page": svg(PATH, 'viewBox="90 90 9 9"'),
    "steps to match": svg("<style>a~a~a~a~a{fill:red}</style>" + "<a/>" * 99),
    "in its styles": svg('<g style="fill:' + "(" * 5000 + '"/>'),
    "CSS variables": svg('<g style="--a:var(--a) var(--a)"/>'),
    "4,000 shapes": svg(LEG * 4001),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_drawing_is_refused_with_its_cause(cause):
    with pytest.raises(TangramError, match=cause):
        read(REFUSED[cause])
