"""Every address of the workshop."""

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

from tangram_tools import play
from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import ENGLISH, languages
from tangram_tools.storage.files import MAX_FILE_BYTES
from tangram_tools.storage.tables import Table
from tangram_tools.web.calls import Call, Download, Json, answer
from tangram_tools.web.folder import Folder
from tangram_tools.web.guard import PUBLIC

_POSTED = {
    "start": ("begin", "words", "keep_draft"),
    "design": ("examine", "count", "save"),
    "bring_in": ("read", "suggest", "picture"),
    "library": ("shipped", "decks", "own", "figure", "delete", "restore"),
    "deck": ("compose", "show", "edit", "undo"),
    "printing": ("render",),
    "play": ("game", "hints"),
}
_FETCHED = {"deck": ("card",), "printing": ("page", "file")}
"""The views of each module of `views/`: those that take JSON, and those that give a file."""
_STATIC = Path(__file__).parent / "static"
_CODE = {
    "play": Path(play.__file__).parent / "static",
    "workshop": _STATIC,
    "text-font": Path(font_source_sans_pro.font_files_otf["SourceSansPro"]).parent,
    "heading-font": Path(font_fredoka_one.font_files["FredokaOne"]).parent,
}


def site(folder: Folder) -> Starlette:
    # Windows takes these from its registry, which other programs spoil.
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


def _route(folder: Folder, method: str, module: str, name: str) -> Route:
    def view(call: Call) -> Json | Download:
        """Imported by its first call, so that the page does not wait for what it may never use."""
        views = importlib.import_module(f"{__package__}.views.{module}")
        result: Json | Download = getattr(views, name)(call)
        return result

    async def endpoint(request: Request) -> Response:
        lang = request.query_params.get("lang", "")
        call = Call(folder, lang if lang in languages() else ENGLISH, Table({}))
        try:
            call = await _with_body(call, request)
        except TangramError as error:
            return call.refusal(error)
        return await answer(request, view, call)

    return Route(f"/api/{module}/{name}", endpoint, methods=[method])


async def _with_body(call: Call, request: Request) -> Call:
    """A call's values are its JSON. If it carries a file or nothing, they are in its address."""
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
        raise TangramError("the request was damaged", "Reload the page.") from None
    return replace(call, given=Table(given), upload=b"" if is_json else body.getvalue())


def _too_large() -> TangramError:
    cause = f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB"
    return TangramError(cause, "Split it, or save it smaller.", code=Code.OVER_LIMIT)
