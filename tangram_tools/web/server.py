"""The workshop's server, which only this computer can reach."""

import os
import secrets
import socket
from pathlib import Path

import uvicorn

from tangram_tools.app.workshop.folder import WorkshopFolder
from tangram_tools.errors import TangramError
from tangram_tools.messages import msg, option
from tangram_tools.web.guard import Guard
from tangram_tools.web.routes import site

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8264
"""A fixed default, as a browser keeps its storage (such as the figures solved) for each port."""


class Workshop:
    """The server. It listens as soon as it is created, and answers once `serve` is called."""

    def __init__(self, folder: Path, port: int | None = None) -> None:
        self.folder = WorkshopFolder(folder)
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
        self._server = _QuickStopServer(settings)

    def serve(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        """Make `serve` return. Call this from another thread."""
        self._server.should_exit = True


class _QuickStopServer(uvicorn.Server):
    """A server that closes its connections when told to stop, which cancels any long work."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.close()
        await super().shutdown(sockets)


def _listening(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        why = os.strerror(error.errno or 0).lower()
        cause = msg("port {port} cannot be used ({why})", port=str(port), why=why)
        cure = msg("Give another {port}, or 0 for a free one.", port=option("port"))
        raise TangramError(cause, cure) from None
    # Without this, each small answer would wait 40 ms for the browser to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
