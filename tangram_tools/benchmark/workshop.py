"""How soon the workshop answers, as its page would ask. No browser's time is counted."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

from tangram_tools.benchmark.samples import Samples
from tangram_tools.benchmark.timing import TANGRAM, Line, in_imports
from tangram_tools.figures.exact import make_exact

_NAMED_FILE = re.compile(r"""(?:href=|src=|from |url\()"([\w./-]+\.\w+)\"""")


class _Page:
    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        self._connection, self._query = HTTPConnection(parts.netloc), parts.query

    def fetch(self, path: str, values: object = None) -> bytes:
        method, body = ("GET", None) if values is None else ("POST", json.dumps(values).encode())
        headers = {"Content-Type": "application/json"}
        self._connection.request(method, f"{path}?{self._query}", body, headers)
        response = self._connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{path} was answered with {response.status}")
        return response.read()

    def load(self) -> None:
        """Fetch the page and every file that it links to, and make the calls it needs to start."""
        paths = ["/"]
        for path in paths:
            for name in _NAMED_FILE.findall(self.fetch(path).decode(errors="replace")):
                linked = urljoin("/static/" if name.startswith("play/") else path, name)
                paths += [] if linked in paths else [linked]
        self.fetch("/api/start/begin", {})
        self.fetch("/api/start/words", {})


@contextmanager
def _opened() -> Iterator[_Page]:
    with tempfile.TemporaryDirectory() as folder:
        words = [*TANGRAM, "workshop", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                page = _Page(next(iter(server.stdout or ())).decode().strip())
                page.load()
                yield page
            finally:
                server.kill()


def workshop(figures: Samples, size: int) -> Iterator[Line]:
    def start() -> None:
        with _opened():
            pass

    def move() -> None:
        pieces = [{"points": piece.points} for piece in next(solutions) or ()]
        page.fetch("/api/design/examine", {"pieces": pieces})

    runs = min(3 + size // 100, len(figures.exact))
    solutions = iter([make_exact(figure).solution for figure in figures.exact[:runs]])
    yield Line("workshop: page ready / import shapely, typer", in_imports(start, runs), "×", "≤ 5")
    with _opened() as page:
        ratio = in_imports(move, runs)
    yield Line("workshop: rating after a move / import shapely, typer", ratio, "×", "≤ 1")
