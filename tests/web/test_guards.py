import io
import json
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from PIL import Image

from tangram_tools import TangramError, read_deck, write_deck, write_figures
from tangram_tools.storage.files import MAX_FILE_BYTES
from tangram_tools.storage.library import library_figure
from tangram_tools.web import routes
from tangram_tools.web.server import Workshop
from tests.web.running import draft, pieces_of

JSON = {"Content-Type": "application/json"}
FOX = json.dumps({"names": {"en": "fox"}, "pieces": pieces_of("fox")})


def test_the_command_prints_its_address_first_and_listens_on_loopback(folder):
    words = [sys.executable, "-m", "tangram_tools", "workshop", folder, "--port=0", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = urlsplit(process.stdout.readline().strip())
            with socket.create_connection((address.hostname, address.port)) as connection:
                host = f"Host: {address.netloc}"
                connection.sendall(f"GET /?{address.query} HTTP/1.1\r\n{host}\r\n\r\n".encode())
                assert connection.recv(12) == b"HTTP/1.1 200"
        finally:
            process.terminate()
    assert address.hostname == "127.0.0.1"
    assert list(folder.iterdir()) == []


def test_a_port_in_use_and_a_file_for_a_folder_are_told_of(shop, folder):
    with pytest.raises(TangramError, match="cannot be used"):
        Workshop(folder, shop.port)
    (folder / "file").touch()
    with pytest.raises(TangramError, match="cannot be written"):
        Workshop(folder / "file", 0)


@pytest.mark.parametrize(
    ("headers", "query"),
    [
        ({}, {"token": ""}),
        ({}, {"token": "é" * 32}),
        ({"Host": "elsewhere.example"}, {}),
        ({"Host": "127.0.0.1:1"}, {}),
        ({"Origin": "http://elsewhere.example"}, {}),
        ({"Origin": "http://127.0.0.1:1"}, {}),
        ({"Origin": "null"}, {}),
    ],
)
def test_a_wrong_token_host_or_origin_is_refused(shop, folder, headers, query):
    assert shop.fetch("/", None, headers, **query).status == 403
    assert shop.fetch("/api/design/save", FOX, JSON | headers, **query).status == 403
    assert list(folder.iterdir()) == []
    assert shop.fetch("/api/design/save", FOX, JSON).status == 200


def test_nothing_but_the_pages_own_code_is_served_without_a_token(shop):
    assert shop.fetch("/static/workshop/main.js", token="").status == 200
    assert shop.fetch("/static/workshop/../guard.py", token="").status == 404
    assert shop.fetch("/static/../api/library/own", "{}", JSON, token="").status == 404


def test_nothing_outside_the_folder_is_read_or_written(shop, folder, tmp_path):
    outside = tmp_path / "outside"
    write_figures([library_figure("cat")], outside / "cat.toml")
    write_deck(read_deck(), outside / "deck.toml")
    before = {path: path.read_bytes() for path in outside.iterdir()}
    (folder / "link").symlink_to(outside)
    (folder / ".workshop").symlink_to(outside)
    (folder / "cat.toml").symlink_to(outside / "cat.toml")
    (folder / "by-hand.toml").write_text('[[card]]\ngreen = "../outside/cat.toml"')
    figure = {"pieces": pieces_of("fox"), "names": {"en": "fox"}, "version": "1"}

    for name in ("../outside/cat.toml", str(outside / "cat.toml"), "link/cat.toml", "cat.toml"):
        for error in (
            shop.error("library/figure", key=f"0/{name}"),
            shop.error("library/delete", file=name, version="1"),
            shop.error("design/save", file=name, **figure),
            shop.error("deck/show", file=name),
        ):
            assert error["cause"] == "this path leads out of the folder"
    for error in (
        shop.error("deck/show", file="by-hand.toml"),
        shop.error("design/keep", draft=draft("draft-a", a=1)),
        shop.error("library/restore", binned="../../../outside/cat.toml"),
    ):
        assert error["cause"] == "this path leads out of the folder"
    assert shop.result("library/own")["figures"] == []
    assert (
        shop.result("design/save", **figure | {"names": {"en": "../cat"}})["file"] == "cat-2.toml"
    )
    assert {path: path.read_bytes() for path in outside.iterdir()} == before


def test_an_oversize_upload_is_refused_whether_or_not_it_says_its_size(shop, monkeypatch):
    declared = shop.fetch("/api/bring_in/read", b"", {"Content-Length": str(MAX_FILE_BYTES + 1)})
    monkeypatch.setattr(routes, "MAX_FILE_BYTES", 1000)
    in_chunks = shop.fetch("/api/bring_in/read", iter([b" " * 600] * 2))
    assert (declared.status, in_chunks.status) == (413, 413)
    assert "over the limit of 128 MB" in declared.lines[0]["error"]["cause"]


def test_a_picture_of_too_many_pixels_is_refused_as_by_the_commands(shop):
    Image.new("1", (9000, 9000)).save(picture := io.BytesIO(), "PNG")
    assert b"70 million pixels" in shop.fetch("/api/bring_in/read", picture.getvalue()).body


def test_an_uploaded_drawing_comes_back_only_as_a_jpeg(shop):
    drawing = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 6 6">
        <desc>a marker</desc><path d="M0 0H4V4H0Z"/></svg>"""
    reply = shop.fetch("/api/bring_in/read", drawing, name="square.svg")
    assert reply.lines[-1]["result"]["pictures"]["0"]["url"].startswith("data:image/jpeg;")
    assert b"marker" not in reply.body
    assert "sandbox" in reply.headers["content-security-policy"]


@pytest.mark.parametrize("body", ["{", "[]", '{"pieces": 3}', '{"pieces": [{"points": []}]}'])
def test_a_damaged_request_is_told_its_cause(shop, body):
    reply = shop.fetch("/api/design/examine", body, JSON)
    assert reply.status == 400
    assert "fault of its own" not in reply.lines[0]["error"]["cause"]
