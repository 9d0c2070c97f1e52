import io
import math
import subprocess
import sys

import pytest

from tangram_tools import read_figures, write_figures
from tangram_tools.errors import TangramError
from tangram_tools.importers.loader import find_figures
from tangram_tools.notation.numbers import read_number, write_number
from tangram_tools.storage import files
from tangram_tools.storage.library import library
from tests.importers.drawn import error_of, picture, saved

POINTS = "0,0\n1,0\n0,1"


def test_a_format_is_told_by_content_not_by_extension(tmp_path, shape):
    (tmp_path / "cat.csv").write_bytes(saved(picture([shape])))
    [figure] = read_figures(tmp_path / "cat.csv")
    assert (figure.name, error_of(figure, shape) < 0.01) == ("cat", True)


def test_a_folder_is_read_in_counting_order_past_bad_files_and_clutter(tmp_path):
    for name in ("f10.txt", "f2.txt", "README.txt", ".DS_Store"):
        (tmp_path / name).write_text(POINTS)
    (tmp_path / "f3.txt").touch()
    found = list(find_figures([tmp_path]))
    assert [one.name for one in found] == ["f2", "f3", "f10"]
    assert "f3.txt: the file is empty" in str(found[1].error)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(POINTS.encode())))
    assert [figure.name for figure in read_figures("-")] == ["stdin"]


def test_a_library_name_is_a_source_and_a_misspelt_one_is_corrected():
    name = max((figure.name for figure in library()), key=len)
    assert read_figures(name.upper())[0].name == name
    with pytest.raises(TangramError, match="Did you mean"):
        read_figures(name + "x")


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", len(POINTS) - 1)
    (tmp_path / "big").write_text(POINTS)
    with pytest.raises(TangramError, match="over the limit"):
        read_figures(tmp_path / "big")


@pytest.mark.parametrize("name", ["out.geojson", "out.toml"])
def test_written_figures_read_back_and_are_not_overwritten(tmp_path, sample, name):
    write_figures([sample], tmp_path / name)
    [figure] = read_figures(tmp_path / name)
    assert (figure.name, error_of(figure, sample.outline.shape) < 1e-6) == ("sample", True)
    with pytest.raises(TangramError, match="already exists"):
        write_figures([sample], tmp_path / name)


def test_coordinates_load_no_picture_or_drawing_library():
    program = (
        "import sys; from tangram_tools.importers.recognise import figures_in\n"
        "figures_in(b'outline = [[0, 0], [1, 0], [0, 1]]', 'a')\n"
        "print({'PIL', 'cv2', 'pypdfium2', 'svgelements', 'cssselect2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize("number", [0, -2.5, 0.123, math.sqrt(2) / 2, 1 - 2 * math.sqrt(2)])
def test_a_written_number_reads_back(number):
    assert read_number(write_number(number)) == pytest.approx(number, abs=1e-12)


@pytest.mark.parametrize("text", ["", "1/0", "sqrt(-1)", "1e999", "2 3", "__import__('os')", True])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(TangramError, match="not a finite number"):
        read_number(text)
