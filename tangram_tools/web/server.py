"""Listen on this computer alone, until the user stops us."""

import os
import secrets
import socket
from pathlib import Path

import uvicorn

from tangram_tools.errors import TangramError
from tangram_tools.messages import option
from tangram_tools.web.folder import Folder
from tangram_tools.web.guard import Guard
from tangram_tools.web.routes import site

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8264
"""A browser keeps what it remembers, such as the figures solved, apart for each port."""


class Workshop:
    """A server. Its address takes connections at once, and `serve` answers them."""

    def __init__(self, folder: Path, port: int | None = None) -> None:
        self.folder = Folder(folder)
        self._socket = _listening(port)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/?token={token}"
        settings = uvicorn.Config(
            Guard(site(self.folder), port, token),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(settings)

    def serve(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        """From another thread."""
        self._server.should_exit = True


def _listening(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        cause = f"port {port} cannot be used ({os.strerror(error.errno or 0).lower()})"
        raise TangramError(cause, f"Give another {option('port')}, or 0 for a free one.") from None
    # Or else each small answer would wait 40 ms for the browser to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
