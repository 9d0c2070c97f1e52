"""A workshop that runs for one test, and the calls that its page would make."""

import json
from http.client import HTTPConnection
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from tangram_tools.app.games import piece_json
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
    def __init__(self, folder, port=0):
        self._workshop = Workshop(folder, port)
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

    def key_of(self, name):
        """That of the user's figure with this name."""
        figures = self.result("library/own")["figures"]
        return next(figure["key"] for figure in figures if figure["names"]["en"] == name)

    def place(self, file, card, colour):
        """A place of a deck, as a page that has just shown the deck names it."""
        cards = {each["number"]: each for each in self.result("deck/show", file=file)["cards"]}
        [cell] = (cell for cell in cards[card]["cells"] if cell["colour"] == colour)
        return {"card": card, "colour": colour, "holds": cell["holds"]}

    def error(self, view, **values):
        return self.ask(view, **values)["error"]


def own_figure(like, name=None, *, themes=(), **names):
    """A library figure's shape, under names of the user's."""
    return library_figure(like).labelled({"en": name or like, **names}, themes)


def draft(draft_id, *, unsaved=True, time=1, **changes):
    """With the counts of changes under the ids "draft-a", "draft-b" and so on."""
    counts = {f"draft-{letter}": count for letter, count in changes.items()}
    return {"id": draft_id, "changes": counts, "time": time, "unsaved": unsaved, "layout": {}}


def pieces_of(name):
    return list(map(piece_json, library_figure(name).solution))
