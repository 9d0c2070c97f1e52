"""How the page calls a view: in a thread of its own, with progress, until the page hangs up.

The answer is lines of JSON: any number of `progress`, and then one `result` or `error`.
"""

import asyncio
import json
import logging
import os
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Thread
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import msg
from tangram_tools.progress import CancelledError, Progress, Watcher, watched
from tangram_tools.storage.tables import Table
from tangram_tools.web.folder import Folder
from tangram_tools.web.labels import for_page

Json = dict[str, object]

_STATUSES = {Code.OVER_LIMIT: 413, Code.CHANGED: 409, Code.EXISTS: 409}
_LINES = "application/x-ndjson"
_REPORTS = 50
"""Of progress in one stage, at most."""


@dataclass(frozen=True)
class Call:
    folder: Folder
    lang: str
    given: Table
    upload: bytes = b""

    def name(self, key: str = "file") -> str:
        """A file's name, just as it is: text is trimmed, and has its accents composed."""
        return str(self.given.values.get(key, ""))

    def said(self, message: str) -> str:
        """A message of the commands, as the page shows it."""
        return for_page(message, self.lang).replace(f"{self.folder.root}{os.sep}", "")

    def error_json(self, error: TangramError) -> Json:
        sentences = {"place": error.place, "cause": error.cause, "cure": error.cure}
        return {key: self.said(text) for key, text in sentences.items()} | {"code": error.code}

    def refusal(self, error: TangramError) -> Response:
        line = json.dumps({"error": self.error_json(error)})
        return Response(line, _STATUSES.get(error.code, 400), media_type=_LINES)


class Download(NamedTuple):
    content: bytes
    media_type: str
    name: str = ""
    """Given for a file to be saved, not shown."""

    def response(self) -> Response:
        saved = {"Content-Disposition": f'attachment; filename="{self.name}"'} if self.name else {}
        headers = {"Cache-Control": "private, max-age=3600", **saved}
        return Response(self.content, media_type=self.media_type, headers=headers)


View = Callable[[Call], Json | Download]
_Outcome = Json | Download | TangramError


async def answer(request: Request, view: View, call: Call) -> Response:
    loop, cancel = asyncio.get_running_loop(), Event()
    events: asyncio.Queue[Progress | _Outcome] = asyncio.Queue()

    def tell(event: Progress | _Outcome) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(events.put_nowait, event)

    def report(progress: Progress) -> None:
        if request.method == "POST" and progress.done % (1 + progress.total // _REPORTS) == 0:
            tell(progress)

    async def until_hung_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        cancel.set()

    async def lines(event: Progress | _Outcome) -> AsyncIterator[str]:
        try:
            while isinstance(event, Progress):
                yield json.dumps({"progress": event._asdict()}) + "\n"
                event = await events.get()
            if isinstance(event, TangramError):
                yield json.dumps({"error": call.error_json(event)})
            else:
                yield json.dumps({"result": event})
        finally:
            cancel.set()
            listening.cancel()

    listening = asyncio.create_task(until_hung_up())
    Thread(target=lambda: tell(_outcome(view, call, Watcher(report, cancel))), daemon=True).start()
    first = await events.get()
    if isinstance(first, TangramError | Download):
        listening.cancel()
        return first.response() if isinstance(first, Download) else call.refusal(first)
    return StreamingResponse(lines(first), media_type=_LINES)


def _outcome(view: View, call: Call, watcher: Watcher) -> _Outcome:
    try:
        with watched(watcher):
            return view(call)
    except TangramError as error:
        return error
    except CancelledError:
        return TangramError(msg("it was cancelled"))
    except Exception:  # the page must say something, and the server must go on
        logging.getLogger(__name__).exception("A fault in tangram-tools")
        cure = msg("Please report it, with the details that the terminal shows.")
        return TangramError(msg("the workshop has met a fault of its own"), cure)
