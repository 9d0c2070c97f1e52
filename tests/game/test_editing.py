from dataclasses import replace

import pytest

from tangram_tools import (
    DeckRequest,
    TangramError,
    check_deck,
    library,
    new_deck,
    print_deck,
    read_deck,
    swap_figure,
    write_deck,
)
from tangram_tools.game.deck import Colour

DECK = replace(read_deck(), cards=read_deck().cards[:10])
FIRST = DECK.cards[0].cells[0]


def with_first(**changes):
    card = replace(DECK.cards[0], cells=(replace(FIRST, **changes), *DECK.cards[0].cells[1:]))
    return replace(DECK, cards=(card, *DECK.cards[1:]))


def with_piece(piece):
    return with_first(figure=replace(FIRST.figure, solution=(piece, *FIRST.pieces[1:])))


def saved_and_read(deck, tmp_path):
    write_deck(deck, tmp_path / "deck.toml")
    return read_deck(tmp_path / "deck.toml")


@pytest.mark.parametrize(
    ("deck", "fault"),
    [
        (with_piece(FIRST.pieces[1]), "two pieces overlap"),
        (with_piece(FIRST.pieces[0].moved(shift=20)), "its solution does not fill its outline"),
        (with_piece(FIRST.pieces[0].moved(1.2)), "piece 1 does not have the shape"),
        (with_piece(FIRST.pieces[-1]), 'the solution has 1 of kind "large", not 2'),
        (with_first(score=95.0, level=5), "it is too hard for green"),
    ],
)
def test_a_fault_names_its_card_and_figure(tmp_path, deck, fault):
    [found] = check_deck(saved_and_read(deck, tmp_path))
    assert found.place == f'card 1, figure "{FIRST.figure.name}"'
    assert fault in found.cause


def test_a_repeat_names_both_cards():
    [found] = check_deck(with_first(figure=DECK.cards[4].cells[0].figure))
    assert found.place.startswith("card 5,")
    assert found.cause.startswith("it repeats card 1,")


def test_each_card_needs_one_figure_of_each_colour_and_a_number_of_its_own():
    assert "no figure is green" in [f.cause for f in check_deck(with_first(colour=Colour.BLUE))]
    twice = replace(DECK, cards=(DECK.cards[0], replace(DECK.cards[1], number=1)))
    assert [fault.cause for fault in check_deck(twice)] == ["2 cards have this number"]


def test_an_impossible_figure_is_not_printed_and_can_be_swapped_out(tmp_path):
    broken = saved_and_read(with_piece(FIRST.pieces[0].moved(1.2)), tmp_path)
    with pytest.raises(TangramError, match="card 1"):
        print_deck(broken, tmp_path / "out")
    assert check_deck(swap_figure(broken, 1, "green", library()[::3])) == []


def test_a_swap_is_of_like_difficulty_and_leaves_one_sheet_to_reprint(tmp_path):
    swapped = saved_and_read(swap_figure(DECK, 10, "red", library()[::2]), tmp_path)
    [(old, new)] = [
        (a, b) for (_, a), (_, b) in zip(DECK.cells(), swapped.cells(), strict=True) if a != b
    ]
    assert old is DECK.cards[9].cells[3]
    assert abs(old.score - new.score) <= 5
    assert check_deck(swapped) == []
    before, after = (print_deck(d, tmp_path / str(id(d))).files for d in (DECK, swapped))
    changed = {
        a.name for a, b in zip(before, after, strict=True) if a.read_bytes() != b.read_bytes()
    }
    assert changed == {"sheet-02-white.svg", "sheet-02-black.svg", "cards.pdf", "printed-deck.toml"}


def test_a_swap_generates_a_figure_unless_told_not_to():
    assert swap_figure(DECK, 1, "purple", []).cards[0].cells[4].figure.theme == "generated"
    with pytest.raises(TangramError, match="no figure offered"):
        swap_figure(DECK, 1, "purple", [FIRST.figure], fill=False)


def test_a_generated_deck_can_be_swapped_again_and_again_with_its_own_seed():
    deck = new_deck([], DeckRequest(cards=10, generated=True)).deck
    for colour in ("green", "orange", "orange"):
        deck = swap_figure(deck, 1, colour, [])
    assert len({cell.figure.name for _, cell in deck.cells()}) == 50
    assert check_deck(deck) == []


def test_a_swap_finds_a_name_when_the_deck_has_all_that_the_generator_gives():
    taken = (f"no. 0-3-{number}" for number in range(1, 51))
    cells = {
        (card.number, cell.colour): replace(cell, figure=replace(cell.figure, name=name))
        for (card, cell), name in zip(DECK.cells(), taken, strict=True)
    }
    deck = DECK.with_cells(cells)
    card, cell = next((card, cell) for card, cell in deck.cells() if cell.level == 3)
    swapped = swap_figure(deck, card.number, cell.colour, [])
    assert len({c.figure.name for _, c in swapped.cells()} - {cell.figure.name}) == 50


def test_a_deck_of_one_theme_keeps_to_it():
    birds = [figure for figure in library() if "birds" in figure.themes]
    deck = new_deck(birds, DeckRequest(cards=2, colours="mixed")).deck
    middling = sorted(deck.cards[0].cells, key=lambda cell: cell.score)[2]
    swapped = swap_figure(deck, 1, middling.colour, library())
    assert swapped != deck
    assert all("birds" in cell.figure.themes for _, cell in swapped.cells())
