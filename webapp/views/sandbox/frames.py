"""Frames for the canvas. A jump may take seconds, and can be cancelled by hanging up."""

import json
from collections.abc import Iterator
from concurrent.futures import Future, wait
from threading import Event

from flask import Response

from webapp.life.budget import Budget
from webapp.life.errors import LifeError
from webapp.life.sandbox import checkpoints, jobs
from webapp.life.sandbox.frames import Json, Viewport, batch
from webapp.life.sandbox.names import name_for

from .inputs import posted, posted_board
from .routing import blueprint, reasons

_HEARTBEAT_SECONDS = 0.25


@blueprint.post("/life/do/frames")
def frames() -> Response:
    viewport, board = posted(Viewport), posted_board()
    name = board.name or name_for(board.rle)

    def job(budget: Budget) -> Json:
        return batch(checkpoints.resume(board, budget, board.gen), viewport) | {"name": name}

    cancel = Event()
    future = jobs.start(job, cancel)
    if wait([future], _HEARTBEAT_SECONDS).done:
        return Response(_dumps(future.result()), mimetype="application/json")
    # Neither compressed nor buffered by a proxy, or the heartbeats would be held back.
    reply = Response(
        _heartbeats(future), headers={"X-Accel-Buffering": "no"}, mimetype="application/x-ndjson"
    )
    reply.call_on_close(cancel.set)
    return reply


def _heartbeats(future: Future[Json]) -> Iterator[str]:
    """Spaces, and then the JSON. Writing is how any WSGI server finds that the user cancelled."""
    while not future.done():
        yield " "
        wait([future], _HEARTBEAT_SECONDS)
    try:
        yield _dumps(future.result())
    except LifeError as error:
        yield _dumps({"errors": reasons(error)})


def _dumps(reply: Json) -> str:
    return json.dumps(reply, separators=(",", ":"))
