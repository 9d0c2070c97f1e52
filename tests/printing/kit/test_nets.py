"""The die and the box, folded in space."""

from itertools import combinations

import numpy as np
import pytest
import shapely

from tangram_tools.errors import collecting_notes
from tangram_tools.geometry.plane import xy
from tangram_tools.printing.kit.box import BLEED, BOARD, box_for
from tangram_tools.printing.kit.box_art import box_blocks
from tangram_tools.printing.kit.die import EDGE, die_net
from tests.printing.kit.games import SETS, deck_for, order_of, picture_of
from tests.printing.press import deck_of


def folded(panels):
    """Each panel's corners in space, once every shared edge is folded back by a right angle."""
    flat = [shapely.Polygon(np.round([xy(point) for point in ring], 6)) for ring in panels]
    assert all(a.intersection(b).area == 0 for a, b in combinations(flat, 2))
    poses = {0: np.eye(4)}
    queue = [0]
    for parent in queue:
        for child, polygon in enumerate(flat):
            hinge = flat[parent].intersection(polygon)
            if hinge.length and child not in poses:
                poses[child] = poses[parent] @ quarter_turn(hinge, polygon.centroid)
                queue.append(child)
    hinges = sum(a.intersection(b).length > 0 for a, b in combinations(flat, 2))
    assert len(poses) == len(panels) == hinges + 1  # one piece, and no ring that could not fold
    return [
        np.round([(poses[index] @ [*xy(point), 0, 1])[:3] for point in ring], 3)
        for index, ring in enumerate(panels)
    ]


def quarter_turn(hinge, towards):
    start, end = (np.array([*point, 0]) for point in hinge.coords)
    along, up = (end - start) / hinge.length, np.array([0, 0, 1])
    out = np.cross(along, up)
    out *= np.sign(out @ (np.array([towards.x, towards.y, 0]) - start))
    pose = np.eye(4)
    pose[:3, :3] = np.outer(along, along) + np.outer(up, out) - np.outer(out, up)
    pose[:3, 3] = start - pose[:3, :3] @ start
    return pose


def side_of(corners):
    """The axis that a flat panel faces along, and where on that axis it is."""
    [axis] = np.flatnonzero(np.ptp(corners, axis=0) == 0)
    return axis, corners[0, axis]


def assert_box(panels, sides, size):
    """The first panels are so many different sides, and every other lies flat behind one."""
    assert np.ptp(np.vstack(panels), axis=0) == pytest.approx(size, abs=0.01)
    planes = {side_of(wall) for wall in panels[:sides]}
    assert len(planes) == sides
    assert all(side_of(tab) in planes for tab in panels[sides:])


def test_the_die_folds_into_a_cube_with_one_tab_on_each_open_edge():
    faces, tabs = die_net()
    panels = folded([face.ring for face in faces] + tabs)
    assert_box(panels, 6, (EDGE, EDGE, EDGE))
    glued = {frozenset(map(tuple, tab[[0, -1]])) for tab in panels[6:]}
    assert len(glued) == len(tabs) == 12 - 5


@pytest.mark.parametrize(
    ("count", "options", "cards", "sets"),
    [
        (1, {}, 0.35, 2),
        (30, {"paper": "letter"}, 10.5, 6),
        (30, {"card": "large", "paper": "letter"}, 10.5, 6),
        (30, {"card": "tarot", "duplex": "fold", "thickness": 0.3, "players": 4}, 18, 4),
    ],
)
def test_the_box_folds_round_the_cards_the_pieces_and_the_die(count, options, cards, sets):
    order = order_of(deck_of(count), **options)
    tray, lid, copies, holds_pieces = box_for(order)
    assert (copies, holds_pieces) == (1, True)
    for part in (tray, lid):
        assert_box(folded(part.faces + part.tabs), 5, (*part.size, part.depth))
    assert all(1 <= room <= 2 for room in np.subtract(lid.size, tray.size))
    beside_the_die = tray.size.width - EDGE
    assert beside_the_die > order.style.card.width
    assert tray.size.height > order.style.card.height
    over_the_cards = beside_the_die * tray.size.height * (tray.depth - cards)
    assert over_the_cards > 1.5 * sets * 80 * 80 * (BOARD + order.thickness)
    assert tray.depth > EDGE


@pytest.mark.parametrize("name", SETS)
def test_each_piece_of_any_set_lies_flat_in_the_box(name):
    order = order_of(deck_for(name), piece_size=110)
    box = box_for(order)
    assert box.holds_pieces
    for piece in order.deck.piece_set.packing:
        turns = (order.true_scale * np.exp(1j * np.radians(step / 2)) for step in range(360))
        lying = (np.ptp(piece.moved(turn).points, axis=0) for turn in turns)
        assert any(w < box.tray.size.width - EDGE and h < box.tray.size.height for w, h in lying)


def test_a_deck_too_thick_for_one_box_gets_several_and_a_warning():
    order = order_of(deck_of(300))
    box = box_for(order)
    with collecting_notes() as warnings:
        assert len(box_blocks(order)) == 2 * box.copies > 2
    assert box.copies * box.tray.depth > 300 * 0.35
    assert f"the kit has {box.copies}" in warnings[0]


def test_the_lid_has_bleed_and_no_line_on_its_folds():
    order = order_of(deck_of(1))
    lid, density = box_for(order).lid, 10
    picture = picture_of(order, box_blocks(order)[0], density)

    def at(point):
        x, y = xy((point - lid.bounds.corner) * density)
        return tuple(picture[round(y), round(x)])

    ground = at(lid.floor.corner + 1 + 1j)
    along = [lid.floor.point(step / 200, 0) for step in range(5, 195)]
    assert ground != (255, 255, 255)
    assert {at(point) for point in along} == {ground}
    assert {at(point - (lid.depth + BLEED - 0.3) * 1j) for point in along} == {ground}
