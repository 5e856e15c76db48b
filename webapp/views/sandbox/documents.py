"""A board to take away: as an RLE file, or as a worksheet to print."""

from collections.abc import Callable
from threading import Event

from flask import Response, render_template, request

from webapp.life.errors import LifeError
from webapp.life.formats import write_rle
from webapp.life.sandbox import handouts
from webapp.life.sandbox.effort import Effort, Result, start
from webapp.life.sandbox.journey import Journey
from webapp.life.sandbox.patterns import pattern_of
from webapp.life.universe import Universe

from .page import board_in_request


def _with_universe(make: Callable[[Universe, Effort], Result]) -> Result:
    board = board_in_request()
    if "kept" in request.values:
        raise LifeError("That drawing is kept in a browser. Open it in the sandbox there.")
    upload = request.files["file"].read() if "file" in request.files else None
    if request.method == "POST" and upload is None and "rle" not in request.values:
        raise LifeError("Send the pattern as a file, such as with curl -F file=@glider.rle.")

    def job(effort: Effort) -> Result:
        return make(Journey.begin(board, effort, upload).arrive(), effort)

    return start(job, Event()).result()


def rle() -> Response:
    generation, text = _with_universe(
        lambda universe, effort: (universe.generation, write_rle(pattern_of(universe, effort)))
    )
    attachment = f"attachment; filename=life-{generation}.rle"
    return Response(text, mimetype="text/plain", headers={"Content-Disposition": attachment})


def worksheet() -> str:
    rule, figures = _with_universe(
        lambda universe, _: (universe.rule, handouts.worksheet(universe))
    )
    return render_template("sandbox/worksheet.html", rule=rule, figures=figures)
