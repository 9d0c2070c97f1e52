"""A workshop that runs for one test, and the calls that its page would make."""

import json
from http.client import HTTPConnection
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from tangram_tools.play.data import piece_json
from tangram_tools.storage.library import library_figure
from tangram_tools.web.server import Workshop


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def lines(self):
        return list(map(json.loads, self.body.splitlines()))


class Running:
    def __init__(self, folder):
        self._workshop = Workshop(folder, port=0)
        self._thread = Thread(target=self._workshop.serve)
        self.address = self._workshop.address
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, dict(parse_qsl(parts.query))["token"]

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._workshop.stop()
        self._thread.join()

    def send(self, path, body=None, headers=None, **query):
        """Returns the connection, with the answer still to be read."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        target = f"{path}?{urlencode({'token': self.token, **query})}"
        connection.request("GET" if body is None else "POST", target, body, headers or {})
        return connection

    def fetch(self, *arguments, **query):
        with self.send(*arguments, **query).getresponse() as response:
            return Reply(response.status, dict(response.headers), response.read())

    def ask(self, view, lang="en", **values):
        headers = {"Content-Type": "application/json"}
        return self.fetch(f"/api/{view}", json.dumps(values), headers, lang=lang).lines[-1]

    def result(self, view, **values):
        answer = self.ask(view, **values)
        assert "result" in answer, answer
        return answer["result"]

    def error(self, view, **values):
        return self.ask(view, **values)["error"]


def pieces_of(name):
    return list(map(piece_json, library_figure(name).solution))
