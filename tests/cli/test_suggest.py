import json
from pathlib import Path

from PIL import Image, ImageDraw


def mushroom(path):
    image = Image.new("RGB", (300, 300), "white")
    ImageDraw.Draw(image).chord((30, 30, 270, 260), 180, 360, "red")
    ImageDraw.Draw(image).rectangle((120, 140, 180, 270), "tan")
    image.save(path)
    return path


def test_suggestions_are_drawn_and_the_pick_is_saved_as_a_figure(tangram):
    words = ["suggest", mushroom("cap.png"), "lost.png", "--count", 2, "--pick", 2, "--json"]
    good, bad = tangram(*words, "-o", "sheet.svg", "-o", "mine/", "--name", "Cèpe", code=2).rows
    assert (good["name"], len(good["suggestions"]), bad["suggestions"]) == ("cap", 2, [])
    corners = [point for piece in good["suggestions"][0]["pieces"] for point in piece["points"]]
    assert all(-30 < x < 330 and -330 < y < 30 for x, y in corners)
    assert 'aria-label="cap"' in Path("sheet.svg").read_text()
    (saved,) = tangram("verify", "mine", "--json").rows
    assert (saved["name"], saved["exact"]) == ("Cèpe", True)


def test_a_near_miss_is_mended(tangram):
    strip = {"type": "Polygon", "coordinates": [[[0, 0], [8, 0], [8, 1], [0, 1], [0, 0]]]}
    Path("strip.geojson").write_text(json.dumps(strip))
    (row,) = tangram("suggest", "strip.geojson", "--nearest", "-o", "mended.toml", "--json").rows
    assert [each["overlap"] > 0.9 for each in row["suggestions"]] == [True]
    assert tangram("verify", "mended.toml", "--json").rows[0]["exact"]


def test_hints_come_a_step_at_a_time(tangram):
    first = tangram("hint", "cat", "-o", "hint.svg")
    assert first.stdout.startswith("Hint 1 of 6. A large triangle goes")
    assert "--step 2" in first.stderr
    assert "Hint 1 of 6" in Path("hint.svg").read_text()
    assert len(tangram("hint", "cat", "--step", 3, "--json").rows[0]["pieces"]) == 3
