"""The workshop's URLs, and the views and static files that they lead to."""

import base64
import hashlib
import importlib
import io
import json
import mimetypes
import re
from dataclasses import replace
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from tangram_tools.app.games import STATIC as PLAY_STATIC
from tangram_tools.app.workshop.folder import MAX_FILE_BYTES, WorkshopFolder
from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import ENGLISH, languages, msg
from tangram_tools.web.calls import Call, Download, Given, Json, answer, damaged
from tangram_tools.web.guard import PUBLIC

_POSTED = {
    "start": ("begin", "words", "stamp"),
    "design": ("examine", "count", "save", "saved_key", "draft", "drafts", "keep", "discard"),
    "bring_in": ("read", "suggest", "picture"),
    "library": ("shipped", "decks", "sets", "own", "figure", "rating", "delete", "restore"),
    "deck": ("plan", "compose", "show", "verdict", "edit", "undo"),
    "printing": ("choices", "render"),
    "play": ("game", "hints"),
}
_FETCHED = {"deck": ("card",), "printing": ("page", "file")}
"""View names by module of `views/`. POST views return JSON, and GET views return a file."""
_STATIC = Path(__file__).parent / "static"
_CODE = {
    "play": PLAY_STATIC,
    "workshop": _STATIC,
    "text-font": Path(font_source_sans_pro.font_files_otf["SourceSansPro"]).parent,
    "heading-font": Path(font_fredoka_one.font_files["FredokaOne"]).parent,
}


def site(folder: WorkshopFolder) -> Starlette:
    # Windows would take these from its registry, where other programs often set them wrongly.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    views = [
        _route(folder, method, module, name)
        for method, table in (("POST", _POSTED), ("GET", _FETCHED))
        for module, names in table.items()
        for name in names
    ]
    code = [
        Mount(PUBLIC + name, StaticFiles(directory=path, follow_symlink=True))
        for name, path in _CODE.items()
    ]
    return Starlette(routes=[Route("/", _page), *views, *code])


async def _page(request: Request) -> Response:
    page = (_STATIC.parent / "index.html").read_text("utf-8")
    [import_map] = re.findall('<script type="importmap">(.*?)</script>', page, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    policy = (
        f"default-src 'self'; script-src 'self' 'sha256-{digest}'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


def _route(folder: WorkshopFolder, method: str, module: str, name: str) -> Route:
    def view(call: Call) -> Json | Download:
        """Import the view's module only when called, so that the workshop starts sooner."""
        views = importlib.import_module(f"{__package__}.views.{module}")
        result: Json | Download = getattr(views, name)(call)
        return result

    async def endpoint(request: Request) -> Response:
        lang = request.query_params.get("lang", "")
        call = Call(folder, lang if lang in languages() else ENGLISH, Given({}))
        try:
            call = await _with_body(call, request)
        except TangramError as error:
            return call.refusal(error)
        return await answer(request, view, call)

    return Route(f"/api/{module}/{name}", endpoint, methods=[method])


async def _with_body(call: Call, request: Request) -> Call:
    """Add the request's parameters and upload to the call.

    The parameters come from a JSON body, or from the query string if the body is a file or empty.
    """
    if int(request.headers.get("content-length", 0)) > MAX_FILE_BYTES:
        raise _too_large()
    body = io.BytesIO()
    try:
        async for chunk in request.stream():
            if body.write(chunk) and body.tell() > MAX_FILE_BYTES:
                raise _too_large()
        is_json = request.headers.get("content-type") == "application/json"
        given = json.loads(body.getvalue()) if is_json else dict(request.query_params)
    except (ClientDisconnect, json.JSONDecodeError, UnicodeError, RecursionError):
        raise damaged() from None
    return replace(call, given=Given(given), upload=b"" if is_json else body.getvalue())


def _too_large() -> TangramError:
    cause = msg("the file is over the limit of {limit} MB", limit=MAX_FILE_BYTES // 2**20)
    return TangramError(cause, msg("Split it, or save it smaller."), code=Code.OVER_LIMIT)
