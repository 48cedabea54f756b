"""What a request must pass before a worker sees it."""

import asyncio
import logging
import re
import secrets
from contextlib import AsyncExitStack

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from compend.output.json import json_line
from compend.server.queue import LARGE_BYTES, Quota
from compend.server.refusal import Refusal
from compend.server.settings import Settings

_HOST = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::\d+)?")
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
_POLICY += "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS_FOR_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    **{status: {"Retry-After": "1"} for status in (429, 503)},
}


class Gate:
    """Lets in only requests for this host and from no other site, and hardens every reply."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_reply_headers(scope["path"]))
            await send(message)

        app, headers = self._app, Headers(scope=scope)
        try:
            self._check_host(headers)
            if scope["method"] not in ("GET", "HEAD"):
                _check_same_site(headers)
        except Refusal as refusal:
            app = refused(refusal)
        return await app(scope, receive, send_hardened)

    def _check_host(self, headers: Headers) -> None:
        host = _HOST.fullmatch(headers.get("host", ""))
        if not (host and self._settings.answers_to(host[1] or host[2])):
            raise Refusal(
                400, "The Host header is not a name of this server. Add one with --allow-host."
            )


def refused(refusal: Refusal) -> Response:
    if refusal.for_log:
        logging.getLogger("compend.server").error(refusal.for_log)
    body, headers = json_line({"error": refusal.message}), _HEADERS_FOR_STATUS.get(refusal.status)
    return Response(body, refusal.status, headers, "application/json")


def check_key(given: str, key: str) -> None:
    if not secrets.compare_digest(given.encode(), key.encode()):
        raise Refusal(401, "The API key is missing or wrong. Send it as: Authorization: Bearer KEY")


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


def _check_same_site(headers: Headers) -> None:
    """Every browser sends one of these two headers, and no page can forge either."""
    if site := headers.get("sec-fetch-site"):
        is_foreign = site not in ("same-origin", "none")
    else:
        is_foreign = (
            "origin" in headers and headers["origin"].partition("://")[2] != headers["host"]
        )
    if is_foreign:
        raise Refusal(403, "Another site's page may not use this server. Call it from a program.")


def _reply_headers(path: str) -> dict[str, str]:
    # Swagger UI is started by a script in its page.
    scripts = "; script-src 'self' 'unsafe-inline'" if path == "/docs" else ""
    return {
        "Content-Security-Policy": _POLICY + scripts,
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
