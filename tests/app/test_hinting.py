import pytest

from tangram_tools.app.figures import hint, hints
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.messages import languages
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.storage.piece_sets import built_in_sets

SQUARE = Figure.from_pieces("square", CLASSIC.packing)


def test_each_step_adds_one_piece_and_none_gives_the_whole_answer():
    steps = hints(SQUARE)
    assert [len(step.pieces) for step in steps] == [1, 2, 3, 4, 5, 6]
    assert all(steps[-1].pieces[: step.step] == step.pieces for step in steps)


def test_the_words_say_which_piece_goes_where_and_how():
    words = " ".join(step.words for step in hints(SQUARE))
    assert "large triangle goes at the bottom, with its right angle pointing up." in words
    assert "large triangle goes on the left, with its right angle pointing right." in words
    assert words.index("A large") < words.index("The other large")
    assert "The square goes on the right, standing on a corner." in words
    assert "The parallelogram goes at the top left, with its long sides level." in words


@pytest.mark.parametrize("lang", languages())
def test_every_set_has_words_in_every_language(lang):
    for piece_set in (each for each in built_in_sets() if each.count < 9):
        steps = hints(Figure.from_pieces("box", piece_set.packing, piece_set=piece_set), lang=lang)
        assert len(steps) == piece_set.count - 1
        assert all((" goes " in step.words) == (lang == "en") for step in steps)


@pytest.mark.parametrize("step", [0, 7])
def test_a_step_that_does_not_exist_is_refused_with_those_that_do(step):
    with pytest.raises(TangramError, match="from 1 to 6"):
        hint(SQUARE, step)
