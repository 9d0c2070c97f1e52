"""Run a view for the page in its own thread, and cancel it if the page disconnects.

The response is a file, or lines of JSON: any number of `progress` and `note` lines, and then one
`result` or `error`.
"""

import asyncio
import json
import logging
import os
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Thread
from typing import Any, NamedTuple, TypeVar

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tangram_tools.app.workshop.folder import WorkshopFolder
from tangram_tools.errors import Code, TangramError, collecting_notes
from tangram_tools.messages import Message, msg
from tangram_tools.progress import CancelledError, Progress, Watcher, watched
from tangram_tools.web.labels import for_page

Json = dict[str, object]
Value = TypeVar("Value")

_STATUSES = {Code.OVER_LIMIT: 413, Code.CHANGED: 409, Code.EXISTS: 409}
_LINES = "application/x-ndjson"
_REPORTS = 50
"""The most progress reports that one stage of work sends."""


def damaged() -> TangramError:
    return TangramError(msg("the request was damaged"), msg("Reload the page."))


class Given:
    """A request's parameters, each checked for its type when it is read."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise damaged()
        self.values: dict[str, Any] = values

    def _of_type(self, key: str, empty: Value) -> Value:
        value = self.values.get(key, empty)
        if not isinstance(value, type(empty)):
            raise damaged()
        return value

    def text(self, key: str) -> str:
        return self._of_type(key, "")

    def flag(self, key: str) -> bool:
        return self.values.get(key) in (True, "true")

    def whole(self, key: str, default: int = 0) -> int:
        try:
            return int(self.values.get(key, default))
        except (TypeError, ValueError, OverflowError):
            raise damaged() from None

    def items(self, key: str) -> list[Any]:
        return self._of_type(key, [])

    def texts(self, key: str) -> list[str]:
        return list(map(str, self.items(key)))

    def part(self, key: str) -> "Given":
        return Given(self.values.get(key, {}))


@dataclass(frozen=True)
class Call:
    folder: WorkshopFolder
    lang: str
    given: Given
    upload: bytes = b""

    def said(self, message: str) -> str:
        """A message as the page shows it: translated, and with paths relative to the folder."""
        return for_page(message, self.lang).replace(f"{self.folder.root}{os.sep}", "")

    def all_said(self, messages: Iterable[str]) -> list[str]:
        return list(filter(None, map(self.said, messages)))

    def error_json(self, error: TangramError) -> Json:
        return {
            "place": self.said(error.place),
            "cause": self.said(error.cause) or self.said(msg("these choices do not go together")),
            "cure": self.said(error.cure),
            "code": error.code,
        }

    def refusal(self, error: TangramError) -> Response:
        line = json.dumps({"error": self.error_json(error)})
        return Response(line, _STATUSES.get(error.code, 400), media_type=_LINES)


class Download(NamedTuple):
    content: bytes
    media_type: str
    name: str = ""
    """The file name to save it as; empty for a picture that the browser shows and may cache."""

    def response(self) -> Response:
        saved = {"Content-Disposition": f'attachment; filename="{self.name}"'}
        headers = saved if self.name else {"Cache-Control": "private, max-age=3600"}
        return Response(self.content, media_type=self.media_type, headers=headers)


View = Callable[[Call], Json | Download]
_Outcome = Json | Download | TangramError
_Event = Progress | Message | _Outcome


async def answer(request: Request, view: View, call: Call) -> Response:
    loop, cancel = asyncio.get_running_loop(), Event()
    events: asyncio.Queue[_Event] = asyncio.Queue()

    def tell(event: _Event) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(events.put_nowait, event)

    def report(progress: Progress) -> None:
        if request.method == "POST" and progress.done % (1 + progress.total // _REPORTS) == 0:
            tell(progress)

    async def until_hung_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        cancel.set()
        # Answer at once, as the work may take a while to notice that it is cancelled.
        tell(_cancelled())

    async def lines(event: _Event) -> AsyncIterator[str]:
        try:
            while isinstance(event, Progress | Message):
                yield _line(event, call) + "\n"
                event = await events.get()
            yield _line(event, call)
        finally:
            cancel.set()
            listening.cancel()

    def work() -> None:
        with collecting_notes() as notes:
            outcome = _outcome(view, call, Watcher(report, cancel))
        for note in notes if isinstance(outcome, dict) else ():
            tell(note)
        tell(outcome)

    listening = asyncio.create_task(until_hung_up())
    Thread(target=work, daemon=True).start()
    first = await events.get()
    if isinstance(first, TangramError | Download):
        listening.cancel()
        return first.response() if isinstance(first, Download) else call.refusal(first)
    return StreamingResponse(lines(first), media_type=_LINES)


def _line(event: _Event, call: Call) -> str:
    if isinstance(event, Progress):
        return json.dumps({"progress": event._asdict()})
    if isinstance(event, Message):
        return json.dumps({"note": call.said(event)})
    if isinstance(event, TangramError):
        return json.dumps({"error": call.error_json(event)})
    return json.dumps({"result": event})


def _cancelled() -> TangramError:
    return TangramError(msg("it was cancelled"))


def _outcome(view: View, call: Call, watcher: Watcher) -> _Outcome:
    try:
        with watched(watcher):
            return view(call)
    except TangramError as error:
        return error
    except CancelledError:
        return _cancelled()
    # A bug: the page must still get an answer, and the server must keep running.
    except Exception:
        logging.getLogger(__name__).exception("A fault in tangram-tools")
        cure = msg("Please report it, with the details that the terminal shows.")
        return TangramError(msg("the workshop has met a fault of its own"), cure)
