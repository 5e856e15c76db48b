"""Reading a request. Each carries its whole board, so any server process can answer it."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from flask import abort, jsonify, request
from pydantic import BaseModel

from webapp.life.budget import Budget
from webapp.life.errors import LifeError
from webapp.life.sandbox import checkpoints, jobs
from webapp.life.sandbox.board import Board
from webapp.life.sandbox.jobs import Result
from webapp.life.sandbox.names import text_named
from webapp.life.sandbox.replay import Replay
from webapp.life.universe import Universe

Fields = TypeVar("Fields", bound=BaseModel)


class NamedBoard(Board):
    """`name` stands in for a long `rle` that the server has seen before."""

    name: str = ""


def board_in_address(without: Collection[str] = ()) -> Board:
    fields: dict[str, Any] = {**request.values.to_dict(), "edit": request.values.getlist("edit")}
    return Board.model_validate({name: fields[name] for name in fields.keys() - without})


def posted(model: type[Fields]) -> Fields:
    return model.model_validate_json(request.get_data())


def posted_board() -> NamedBoard:
    board = posted(NamedBoard)
    if board.name:
        board.rle = text_named(board.name) or abort(jsonify(forgotten=True))
    return board


def with_replay(work: Callable[[Replay], Result]) -> Result:
    """Run a job on the posted board. The replay that it gets is not yet finished."""
    board = posted_board()
    return jobs.run(lambda budget: work(checkpoints.resume(board, budget, board.gen)))


def with_universe(make: Callable[[Universe, Budget], Result]) -> Result:
    """Run a job on the board in the address, or on an uploaded file, at its generation."""
    board = board_in_address()
    if "kept" in request.values:
        raise LifeError("That drawing is kept in a browser. Open it in the sandbox there.")
    upload = request.files["file"].read() if "file" in request.files else None
    if request.method == "POST" and upload is None and "rle" not in request.values:
        raise LifeError("Send the pattern as a file, such as with curl -F file=@glider.rle.")
    return jobs.run(
        lambda budget: make(Replay.begin(board, budget, upload).finish(), budget), is_patient=True
    )
