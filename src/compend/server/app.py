"""The routes."""

import secrets
from importlib.metadata import version
from importlib.resources import files
from typing import Annotated

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi_offline import FastAPIOffline
from jinja2 import ChoiceLoader, PackageLoader
from pydantic.json_schema import models_json_schema
from starlette.routing import Route

from compend.output.templating import TEMPLATES
from compend.server.guards import Gate, read_body, refused, while_connected
from compend.server.queue import Queue, Seat
from compend.server.refusal import Refusal
from compend.server.schemas import Error, Record
from compend.server.service import Service
from compend.server.settings import Settings
from compend.server.workspace.messages import CONTROLS
from compend.server.workspace.shelf import KEPT_MINUTES
from compend.summary import Summary

_SEAT = "Compend-Seat"
_REFERENCE = "#/components/schemas/{model}"
_EXAMPLE = {
    "text": "The Alder ferry sails again from Monday. It was laid up in May with a cracked hull. "
    "Fares will rise by a tenth to pay for the repair.",
    "options": {"words": 20},
}
# FastAPI never sees the body, which a worker parses, so the docs are told of it here.
_BODY = {"schema": {"$ref": _REFERENCE.format(model="Record")}, "example": _EXAMPLE}
_REFUSALS = {
    401: "The server has an API key, and it was not sent.",
    413: "The body is past the server's limit.",
    415: "The body is not marked as JSON.",
    422: "The record or an option is wrong, or summarizing ran past the server's time.",
    429: "The queue is full. Try again.",
    503: "No worker came free in time. Try again.",
}


def create_app(settings: Settings) -> FastAPI:
    queue = Queue(settings)
    app: FastAPI = FastAPIOffline(
        title="compend",
        summary="Summaries made of quotations: every sentence cited, the budget never exceeded.",
        version=version("compend"),
        redoc_url=None,
        lifespan=lambda _: queue.running(),
    )
    app.add_middleware(Gate, settings=settings)
    app.routes.extend(_page_routes(settings))

    @app.exception_handler(Refusal)
    async def refuse(_: Request, refusal: Refusal) -> Response:
        return refused(refusal)

    async def has_key(
        bearer: Annotated[
            HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))
        ],
    ) -> None:
        given = bearer.credentials if bearer else ""
        if not secrets.compare_digest(given.encode(), str(settings.api_key).encode()):
            message = "The API key is missing or wrong. Send it as: Authorization: Bearer KEY"
            raise Refusal(401, message)

    async def body_of(request: Request) -> bytes:
        # A place in the queue is for a whole request, so that a stalled upload holds none.
        return await read_body(request, settings, queue.upload_room)

    keyed = [Depends(has_key)] if settings.api_key else []

    @app.post(
        "/summaries",
        dependencies=keyed,
        response_model=Summary,
        responses={code: {"model": Error, "description": why} for code, why in _REFUSALS.items()},
        openapi_extra={"requestBody": {"required": True, "content": {"application/json": _BODY}}},
    )
    async def summarize(request: Request) -> Response:
        """Summarize one record. `start` and `end` in the reply count code points."""
        reply = await queue.answer(Service.summary, await body_of(request), Seat())
        return Response(reply, media_type="application/json")

    @app.post("/page", dependencies=keyed, include_in_schema=False)
    async def fill_page(request: Request) -> Response:
        body, seat = await body_of(request), Seat.named(request.headers.get(_SEAT, ""))
        reply = await while_connected(request, queue.answer(Service.page, body, seat))
        return Response(reply, headers={_SEAT: str(seat)}, media_type="application/json")

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers at once, however busy the workers are, and needs no key."""
        return {"status": "ok"}

    _, schemas = models_json_schema([(Record, "validation")], ref_template=_REFERENCE)
    app.openapi()["components"]["schemas"].update(schemas["$defs"])
    return app


def _page_routes(settings: Settings) -> list[Route]:
    loaders = [PackageLoader("compend.server", "page"), PackageLoader("compend.output")]
    templates = TEMPLATES.overlay(loader=ChoiceLoader(loaders))
    page = templates.get_template("index.html").render(
        controls=CONTROLS,
        needs_key=bool(settings.api_key),
        max_bytes=settings.max_bytes,
        kept_minutes=KEPT_MINUTES,
    )
    routes = [Route("/", HTMLResponse(page), methods=["GET"])]
    for file in (files("compend.server") / "page").iterdir():
        if file.name.endswith(".js"):
            script = Response(file.read_bytes(), media_type="text/javascript")
            routes.append(Route(f"/{file.name}", script, methods=["GET"]))
    return routes
