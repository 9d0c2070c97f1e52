import itertools

import pytest

from tangram_tools import TangramError, generate, rate, solve
from tangram_tools.figures.generate import generator, looks
from tangram_tools.geometry.likeness import NEARLY_THE_SAME, difference
from tangram_tools.geometry.symmetry import symmetries


def test_figures_are_exact_presentable_and_all_different():
    figures = list(generate(30, seed=1))
    assert len({figure.name for figure in figures}) == 30
    assert all(
        solve(f.outline).exact and looks.is_presentable(f.outline, f.piece_set) for f in figures
    )
    assert not any(looks.has_hole(f.outline) or len(f.outline.shape.geoms) > 1 for f in figures)
    pairs = itertools.combinations(figures, 2)
    assert min(difference(a.outline, b.outline) for a, b in pairs) >= NEARLY_THE_SAME


def test_the_seed_alone_decides():
    assert list(generate(12, seed=3, jobs=1)) == list(generate(12, seed=3, jobs=2))
    assert next(generate(1, seed=3)).outline != next(generate(1, seed=4)).outline


@pytest.mark.parametrize("level", range(1, 6))
def test_every_level_is_reachable(level):
    assert [rate(figure).level for figure in generate(4, level=level)] == [level] * 4


def test_a_mirror_line_stands_upright():
    for figure in generate(6, symmetry="mirror"):
        assert any(m.mirror and abs(m.turn + 1) < 1e-6 for m in symmetries(figure.outline))


def test_a_half_turn_can_be_asked_for():
    for figure in generate(4, symmetry="turn"):
        assert any(not m.mirror and abs(m.turn + 1) < 1e-6 for m in symmetries(figure.outline))


def test_holes_and_point_contacts_can_be_asked_for():
    for figure in generate(5, holes=True):
        assert figure.outline.shape.buffer(0.01).interiors
    for figure in generate(5, point_contacts=True):
        assert len(figure.outline.shape.geoms) > 1
        assert figure.outline.shape.buffer(0.01).geom_type == "Polygon"


def test_figures_to_avoid_do_not_come_again():
    first = list(generate(5))
    again = generate(5, avoid=first)
    assert all(difference(a.outline, b.outline) >= NEARLY_THE_SAME for b in again for a in first)


def test_a_request_that_cannot_be_met_ends_with_numbers(monkeypatch):
    monkeypatch.setattr(generator, "_MAX_FAILURES", 5)
    with pytest.raises(TangramError, match=r"only \d+ of the 500 figures"):
        list(generate(500, level=5, symmetry="turn", holes=True, point_contacts=True))


@pytest.mark.parametrize(("count", "options"), [(0, {}), (10**6, {}), (1, {"level": 6})])
def test_a_bad_request_is_refused_at_once(count, options):
    with pytest.raises(TangramError):
        generate(count, **options)
