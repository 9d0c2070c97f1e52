from PIL import Image, ImageDraw

from tangram_tools.app.pictures import as_tangrams
from tangram_tools.drawing.diagnosis import mended_tiles
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.outline import Outline
from tangram_tools.solver.policy import solve


def test_only_pictures_that_are_no_tangrams_are_changed_and_each_is_named(tmp_path):
    for name, draw in (("ball", ImageDraw.ImageDraw.ellipse), ("blank", None)):
        image = Image.new("RGB", (300, 300), "white")
        if draw:
            draw(ImageDraw.Draw(image), (30, 60, 270, 240), "black")
        image.save(tmp_path / f"{name}.png")
    (tmp_path / "square.csv").write_text("0,0\n1,0\n1,1\n0,1\n")
    figures, errors, notes = as_tangrams([tmp_path])
    assert {figure.name for figure in figures if figure.solution} == {"ball", "square"}
    assert ["ball.png" in note for note in notes] == [True]
    assert ["blank.png" in error.place for error in errors] == [True]


def test_the_change_that_mends_a_near_miss_is_marked_and_small():
    strip = Figure("strip", Outline.from_points([(0, 0), (8, 0), (8, 1), (0, 1)]))
    (tile,) = mended_tiles(strip, solve(strip.outline))
    assert 0.1 < tile.trouble.area < 0.8
    assert abs(tile.trouble.area / 8 - strip.outline.misfit(tile.pieces)) < 0.02
