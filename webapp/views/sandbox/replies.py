"""How an action is run and answered, however long it takes."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from threading import Event
from typing import TypeVar

from flask import Response, request
from pydantic import BaseModel

from webapp.life.errors import LifeError
from webapp.life.sandbox import checkpoints
from webapp.life.sandbox.board import Board
from webapp.life.sandbox.effort import Effort, start
from webapp.life.sandbox.frames import Json
from webapp.life.sandbox.journey import Journey
from webapp.life.sandbox.names import name_for, text_named

from .refusals import reasons

Details = TypeVar("Details", bound=BaseModel)

_HEARTBEAT_SECONDS = 0.25


class NamedBoard(Board):
    """`name` stands in for a long `rle` that the server has seen before."""

    name: str = ""


def asked(model: type[Details]) -> Details:
    return model.model_validate_json(request.get_data())


def about_board(work: Callable[[Journey], Json], from_start: bool = False) -> Response:
    """Answer a question about the board in the request."""
    board = asked(NamedBoard)
    if board.name:
        if (text := text_named(board.name)) is None:
            return _json({"forgotten": True})
        board.rle = text
    name = board.name or name_for(board.rle)
    setting_out = 0 if from_start else board.gen
    return answer(
        lambda effort: work(checkpoints.resume(board, effort, setting_out)) | {"name": name}
    )


def answer(job: Callable[[Effort], Json]) -> Response:
    cancel = Event()
    future = start(job, cancel)
    if wait([future], _HEARTBEAT_SECONDS).done:
        return _json(future.result())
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
        yield json.dumps(future.result())
    except LifeError as error:
        yield json.dumps({"errors": reasons(error)})


def _json(reply: Json) -> Response:
    return Response(json.dumps(reply, separators=(",", ":")), mimetype="application/json")
