import pytest

from tangram_tools.notation.names import name_key, slug


@pytest.mark.parametrize(
    ("a", "b"), [("Cœur", "coeur"), ("Sea_Turtle", "sea turtle"), ("Noe\u0308l", "NOEL")]
)
def test_case_punctuation_and_latin_accents_make_no_other_name(a, b):
    assert name_key(a) == name_key(b)


@pytest.mark.parametrize("name", ["बिल्ली", "แมวน้ำ", "ねずみ", "고양이", "зайчик", "γάτα", "猫"])
def test_a_file_name_keeps_the_letters_and_marks_of_other_scripts(name):
    assert slug(name) == name


@pytest.mark.parametrize(
    ("name", "stem"), [("../a/b", "a-b"), ("?!", "figure"), ("NUL", "nul-figure")]
)
def test_a_file_name_is_safe(name, stem):
    assert slug(name) == stem


def test_a_long_name_of_wide_letters_fits_a_file_system():
    assert len(slug("𠀀" * 200).encode()) <= 200
