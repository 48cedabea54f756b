"""What a request must pass before a worker sees it."""

import asyncio
import logging
import re
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from compend.output.json import json_line
from compend.server.queue import LARGE_BYTES, Quota
from compend.server.refusal import Refusal
from compend.server.settings import Settings

_HOST = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::\d+)?")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS_FOR_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


@dataclass
class Gate:
    """Lets in only requests for this host and from no other site, and hardens every reply."""

    app: ASGIApp
    settings: Settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Swagger UI is started by a script in its page.
                scripts = "; script-src 'self' 'unsafe-inline'" if scope["path"] == "/docs" else ""
                reply = MutableHeaders(scope=message)
                reply["Content-Security-Policy"] = _POLICY + scripts
                reply["Cache-Control"] = "no-store"
                reply["X-Content-Type-Options"] = "nosniff"
            await send(message)

        app, headers = self.app, Headers(scope=scope)
        host = _HOST.fullmatch(headers.get("host", ""))
        if not (host and self.settings.answers_to(host[1] or host[2])):
            message = "The Host header is not a name of this server. Add one with --allow-host."
            app = refused(Refusal(400, message))
        elif scope["method"] not in ("GET", "HEAD") and _is_from_another_site(headers):
            message = "Another site's page may not use this server. Call it from a program."
            app = refused(Refusal(403, message))
        return await app(scope, receive, send_hardened)


def refused(refusal: Refusal) -> Response:
    if refusal.for_log:
        logging.getLogger("compend.server").error(refusal.for_log)
    body, headers = json_line({"error": refusal.message}), _HEADERS_FOR_STATUS.get(refusal.status)
    return Response(body, refusal.status, headers, "application/json")


async def read_body(request: Request, settings: Settings, room: Quota) -> bytes:
    """The body, unless it is too large or too slow, whether or not its length was declared."""
    headers = request.headers
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    if (
        media_type != "application/json"
        or headers.get("content-encoding", "identity") != "identity"
    ):
        raise Refusal(415, "Send uncompressed JSON, with Content-Type: application/json.")
    if request.query_params:
        raise Refusal(422, 'Nothing is read from the URL. Put options in the body, as "options".')
    too_large = Refusal(
        413, f"The request is past this server's limit of {settings.max_bytes:,} bytes. Split it."
    )
    if int(headers.get("content-length", 0)) > settings.max_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(settings.timeout), AsyncExitStack() as held:
            async for chunk in request.stream():
                size = len(body) + len(chunk)
                if size > settings.max_bytes:
                    raise too_large
                for _ in range(len(body) // LARGE_BYTES, size // LARGE_BYTES):
                    held.enter_context(room.taken())
                body += chunk
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, f"The body did not arrive within {settings.timeout:g} s.") from None
    return bytes(body)


async def while_connected(request: Request, answer: Awaitable[bytes]) -> bytes:
    """The answer to a request whose body has been read. It is cancelled if the client leaves."""
    answering, leaving = asyncio.ensure_future(answer), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not answering.done():
            raise Refusal(408, "The client left before its answer was ready.")
        return answering.result()
    finally:
        answering.cancel()
        leaving.cancel()


def _is_from_another_site(headers: Headers) -> bool:
    """Every browser sends one of these two headers, and no page can forge either."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].partition("://")[2] != headers["host"]
