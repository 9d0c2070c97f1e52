"""Who may ask: only the page that was opened with our token, under our own address.

Loopback alone is not enough. Other people may be logged in to this computer, and any web site can
make a browser call it, or point a name of its own at it.
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PUBLIC = "/static/"
"""Our own code and fonts, which hold nothing of the user's."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src data:; sandbox",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
"""For every answer that does not set its own. By default, nothing can act as a page."""
_REFUSAL = """\
This address does not open the workshop: its {what} is not the right one.
Open the whole address that `tangram workshop` printed. It is new at each start.

Cette adresse n’ouvre pas l’atelier.
Ouvrez l’adresse entière affichée par `tangram workshop`. Elle change à chaque lancement.
"""


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        suffix = "" if port == 80 else f":{port}"
        self._hosts = (f"127.0.0.1{suffix}", f"localhost{suffix}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        wrong = self._what_is_wrong(Request(scope))
        app = PlainTextResponse(_REFUSAL.format(what=wrong), 403) if wrong else self._app
        await app(scope, receive, send_with_headers)

    def _what_is_wrong(self, request: Request) -> str:
        if (host := request.headers.get("host", "").lower()) not in self._hosts:
            return "host"
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return "origin"
        if request.scope["path"].startswith(PUBLIC):
            return ""
        token = request.query_params.get("token", "").encode(errors="replace")
        return "" if secrets.compare_digest(token, self._token) else "token"
