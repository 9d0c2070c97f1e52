import errno
import io
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import shapely
import typer
from PIL import Image
from typer.testing import CliRunner

from tangram_tools import library, read_figures, write_figures
from tangram_tools.cli.main import build_app
from tangram_tools.cli.speech import say
from tangram_tools.pieces.checker import misfit
from tests import surface

STRIP = "0,0\n8,0\n8,1\n0,1\n"
FAULTS = Path(__file__).parent.parent / "faults"
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")


def test_solve_gives_the_contracts_keys_in_the_inputs_coordinates(tangram):
    [row] = tangram("solve", "-", "--json", "--all", stdin="10,10\n50,10\n50,50\n10,50").rows
    assert row.keys() >= {"name", "pieces", "misfit", "engine", "seconds"}
    assert (row["verdict"], row["exact"], row["solutions"]) == ("solvable", True, 8)
    assert misfit(shapely.box(10, 10, 50, 50), [p["points"] for p in row["pieces"]]) < 1e-6


def test_every_figure_is_answered_in_order_and_the_worst_code_wins(tangram):
    Path("strip.csv").write_text(STRIP)
    Path("empty.toml").touch()
    done = tangram("verify", "empty.toml", "strip.csv", "cat", "--json", code=2)
    assert [(row["name"], row["verdict"]) for row in done.rows] == [
        ("empty", "invalid"),
        ("strip", "unsolvable"),
        ("cat", "solvable"),
    ]
    assert done.stderr.startswith("error: empty.toml: the file is empty.")
    lines = tangram("verify", "strip.csv", "cat", "-o", "why.png", code=1).stdout.splitlines()
    assert lines[1:] == ["cat: solvable, exact", "2 figures: 1 solvable, 1 unsolvable"]
    assert (0xE0, 0, 0) in {colour for _, colour in Image.open("why.png").getcolors(10**6)}
    tangram("verify", "cat", "--time-limit", 0, code=3)


def test_a_rough_figure_is_called_approximate_and_exact_refuses_it(tangram):
    rough = "0,0\n2.9,0\n2.8,2.83\n0,2.8"
    assert "only approximately" in tangram("verify", "-", "--tolerance", "5%", stdin=rough).stdout
    tangram("verify", "-", "--exact", stdin=rough, code=1)


def test_many_cores_keep_the_order(tangram):
    write_figures(library(), "all.geojson")
    rows = tangram("solve", "all.geojson", "--json", "--jobs", 2).rows
    assert [row["name"] for row in rows] == [figure.name for figure in library()]


def test_verifying_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "tangram_tools", "verify", "cat"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    heavy = (
        "ortools",
        "PIL",
        "cv2",
        "uharfbuzz",
        "starlette",
        "rich",
        "pydantic",
        "multiprocessing",
    )
    assert "shapely" in imported
    assert [name for name in heavy if f" {name}" in imported] == []


def test_list_and_rate_agree(tangram):
    listed = tangram("list", "--json", "--theme", "plants").rows
    rated = tangram("rate", *(row["name"] for row in listed), "--json", "--plot", "p.svg").rows
    assert [(r["name"], r["level"]) for r in rated] == [(r["name"], r["level"]) for r in listed]
    assert all(0 <= row["score"] <= 100 and row["reasons"] for row in rated)
    assert Path("p.svg").read_text().count("<svg") == 1


def test_rate_goes_on_past_an_unsolvable_figure(tangram):
    rows = tangram("rate", "-", "cat", "--json", stdin=STRIP, code=1).rows
    assert [row["level"] for row in rows] == [None, 1]


def test_add_makes_an_exact_file_under_a_safe_name_and_replaces_nothing(tangram):
    words = ("add", "-", "--name", "../My <b>Roof", "--name-fr", "toit")
    rough = "0,0\n5.6,0\n2.8,2.85"
    tangram(*words, stdin=rough)
    [figure] = read_figures("my-b-roof.toml")
    assert (figure.name, figure.name_fr, len(figure.solution)) == ("../My <b>Roof", "toit", 7)
    assert "--force" in tangram(*words, stdin=rough, code=2).stderr
    tangram("add", "-", stdin=STRIP, code=1)


def test_add_writes_a_file_for_each_figure_of_a_folder(tangram):
    for name in ("a/roof.csv", "a/b/roof.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("0,0\n5.6,0\n2.8,2.85")
    tangram("add", "a", "-o", "new/")
    assert sorted(path.name for path in Path("new").iterdir()) == ["roof.toml", "roof_2.toml"]


@pytest.mark.parametrize("name", ["mine.png", "mine.svg"])
def test_a_picture_is_replaced_unasked_only_if_it_is_ours_and_unedited(tangram, name):
    tangram("show", "cat", "-o", name)
    tangram("solve", "fox", "-o", name)
    edited = Path(name).read_bytes().replace(b"1", b"2", 1)
    Path(name).write_bytes(edited)
    assert "--force" in tangram("rate", "cat", "--plot", name, code=2).stderr
    assert Path(name).read_bytes() == edited
    tangram("show", "cat", "-o", name, "--force")
    assert Path(name).read_bytes() != edited


def test_generate_writes_either_format_and_show_draws_them(tangram):
    for name in ("a.geojson", "a.toml"):
        tangram("generate", "--count", 3, "--seed", 7, "--level", 2, "-o", name)
    assert [row["level"] for row in tangram("rate", "a.geojson", "a.toml", "--json").rows] == [
        2
    ] * 6
    tangram("show", "a.geojson", "nothing.svg", "-o", "a.png", code=2)
    assert Image.open("a.png").size == (1000, 1000)


def test_the_help_lists_every_command_and_each_has_its_own(tangram):
    listed = tangram("--help").stdout + tangram("deck", "--help").stdout
    commands = [name.split()[1:] for name in surface.options()][1:]
    assert len(commands) > 15
    for words in commands:
        assert f" {words[-1]} " in listed
        result = CliRunner().invoke(build_app(words[0]), [*words, "--help"])
        assert (result.exit_code, "Usage" in result.output) == (0, True)


def test_pieces_lists_the_sets_that_other_commands_take(tangram):
    rows = tangram("pieces", "--json", "-o", "sets.png").rows
    assert {row["name"]: row["count"] for row in rows}.items() >= {("classic", 7), ("t-puzzle", 4)}
    assert len(rows) >= 10
    [row] = tangram("solve", "square", "--pieces", "starter-4", "--json").rows
    assert sorted(piece["kind"] for piece in row["pieces"]) == ["large", "small", "small", "square"]
    tangram("add", "square", "--pieces", "chie-no-ita")
    assert read_figures("square.toml")[0].piece_set.name == "chie-no-ita"
    assert "Use one of: classic" in tangram("rate", "cat", "--pieces", "nine", code=2).stderr


def test_add_keeps_every_script_in_its_file_names(tangram):
    tangram("add", FAULTS / "scripts.geojson")
    figures = read_figures(FAULTS / "scripts.geojson")
    stems = [path.stem for path in Path().glob("*.toml")]
    assert len(stems) == len(figures)
    assert {"बिल्ली", "แมวน้ำ", "ねこバス", "고양이", "ёжик-й"} <= set(stems)


def test_a_turned_copy_has_one_score_before_and_after_add(tangram):
    tangram("add", FAULTS / "rating-pair.geojson", "-o", "added.toml")
    rows = tangram("rate", FAULTS / "rating-pair.geojson", "added.toml", "--json").rows
    assert [row["score"] for row in rows] == [rows[0]["score"]] * 4


def test_show_draws_an_unfinished_figure_and_says_what_it_lacks(tangram):
    said = tangram("show", FAULTS / "unfinished.toml", "-o", "draft.svg").stderr
    assert "large2, parallelogram, small1, small2 not placed" in said
    assert "angel: 3 of 7 pieces" in Path("draft.svg").read_text()
    tangram("verify", FAULTS / "unfinished.toml", code=2)


def test_a_newline_in_a_name_breaks_no_line(tangram):
    Path("two.toml").write_text('name = "two\\nlines"\noutline = [[0, 0], [4, 0], [0, 4]]')
    assert tangram("verify", "two.toml").stdout.splitlines()[0] == "two lines: solvable, exact"


def test_a_letter_that_the_font_lacks_is_warned_of(tangram):
    Path("cat.toml").write_text('name = "猫"\noutline = [[0, 0], [4, 0], [0, 4]]', "utf-8")
    assert "U+732B" in tangram("show", "cat.toml").stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-", ">/dev/full 2>&1"])
def test_output_that_cannot_be_written_is_no_verdict(redirection):
    command = f"{shlex.quote(sys.executable)} -m tangram_tools verify cat {redirection}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)


def test_a_closed_pipe_on_windows_is_quiet(monkeypatch, capsys):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    with pytest.raises(typer.Exit) as stop:
        say("cat")
    assert (stop.value.exit_code, capsys.readouterr().err) == (141, "")


def test_the_benchmark_prints_a_ratio_beside_its_goal(tangram):
    line = tangram("benchmark", "--quick", "--only", "start-up").stdout
    assert float(line.split()[-5]) > 0
    assert line.endswith("goal ≤ 1.5\n")


@POSIX
@pytest.mark.parametrize("how", ["interrupt", "closed pipe"])
def test_stopping_is_quiet_and_leaves_no_worker(tmp_path, how):
    write_figures(library() * 3, tmp_path / "many.geojson")
    command = [sys.executable, "-m", "tangram_tools", "rate", tmp_path / "many.geojson", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, start_new_session=True, preexec_fn=heed_interrupts, **pipes
    ) as run:
        for _ in range(40):
            run.stdout.readline()
        if how == "interrupt":
            os.killpg(run.pid, signal.SIGINT)
            run.stdout.read()
        run.stdout.close()
        assert run.stderr.read().strip() == b""
    assert run.returncode == {"interrupt": 130, "closed pipe": 141}[how]
    with pytest.raises(ProcessLookupError):
        for _ in range(300):  # a fork server, as in Python 3.14, ends just after its parent
            os.killpg(run.pid, 0)
            time.sleep(0.1)


def test_verify_names_a_hairline_gap_and_separate_parts(tangram):
    cracked = Path(__file__).parents[1] / "faults" / "cracked.toml"
    Path("two.wkt").write_text("MULTIPOLYGON (((0 0, 2 0, 2 2, 0 2)), ((3 0, 5 0, 5 2, 3 2)))")
    lines = tangram("verify", cracked, "two.wkt", "cat").stdout.splitlines()
    assert lines[:3] == [
        "cracked: solvable, exact; it has a hairline gap, which would print as a crack",
        "two: solvable, exact; it is in 2 separate parts",
        "cat: solvable, exact",
    ]
    rows = tangram("verify", cracked, "two.wkt", "--json").rows
    assert [(row["hairline"], row["parts"]) for row in rows] == [(True, 1), (False, 2)]
