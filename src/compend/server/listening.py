"""Running the service on a socket."""

import logging
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from compend.errors import OptionError
from compend.server.app import create_app
from compend.server.settings import Settings


class _Server(uvicorn.Server):
    """One Ctrl-C lets requests finish. A second cuts them off, with no traceback for each."""

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self.force_exit:
            logging.disable()


def serve(settings: Settings, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` is given the address, once the port is open."""
    # No access log: a client may put anything in a URL.
    config = uvicorn.Config(create_app(settings), log_level="warning", access_log=False, ws="none")
    is_ipv6 = ":" in settings.host
    try:
        family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
        listener = socket.create_server(
            (settings.host, port), family=family, backlog=config.backlog
        )
    except OSError as error:
        raise OptionError(
            f"Cannot listen on {settings.host}, port {port} ({error.strerror}). "
            "Give another --port or --host."
        ) from error
    with listener:
        # asyncio sets this only on sockets that it makes. Without it, each reply waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host = f"[{settings.host}]" if is_ipv6 else settings.host
        announce(f"http://{host}:{listener.getsockname()[1]}")
        _Server(config).run([listener])
