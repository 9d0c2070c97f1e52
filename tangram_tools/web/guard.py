"""Access control: a request must carry our token, and our own Host and Origin.

Listening on loopback is not enough. Other people may be logged in to this computer, and any web
site can make a browser call it, or point its own domain name at it (DNS rebinding).
"""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tangram_tools.messages import languages, msg

PUBLIC = "/static/"
"""Paths under this need no token: they serve our code and fonts, and nothing of the user's."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src data:; sandbox",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
"""Default headers for every response, so that a browser runs no script from it."""
_REFUSAL = msg(
    "This address does not open the workshop. "
    "Open the whole address that it gave when it started, which is new each time."
)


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

        is_allowed = self._allows(Request(scope))
        app = self._app if is_allowed else PlainTextResponse(_refusal(), 403)
        await app(scope, receive, send_with_headers)

    def _allows(self, request: Request) -> bool:
        if (host := request.headers.get("host", "").lower()) not in self._hosts:
            return False
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return False
        token = request.query_params.get("token", "").encode(errors="replace")
        is_public: bool = request.scope["path"].startswith(PUBLIC)
        return is_public or secrets.compare_digest(token, self._token)


def _refusal() -> str:
    """The refusal in every language, as only the page knows which one the user reads."""
    return "\n\n".join(_REFUSAL.in_language(lang) for lang in languages())
