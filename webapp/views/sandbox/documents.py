"""A board to take away: as an RLE file, or as a worksheet to print."""

from collections.abc import Callable

from flask import Response, render_template, request

from webapp.life.budget import Budget
from webapp.life.errors import LifeError
from webapp.life.formats import write_rle
from webapp.life.sandbox import jobs
from webapp.life.sandbox.jobs import Result
from webapp.life.sandbox.replay import Replay
from webapp.life.sandbox.worksheet import worksheet as make_worksheet
from webapp.life.universe import Universe

from .inputs import board_in_address
from .routing import blueprint


def _with_universe(make: Callable[[Universe, Budget], Result]) -> Result:
    board = board_in_address()
    if "kept" in request.values:
        raise LifeError("That drawing is kept in a browser. Open it in the sandbox there.")
    upload = request.files["file"].read() if "file" in request.files else None
    if request.method == "POST" and upload is None and "rle" not in request.values:
        raise LifeError("Send the pattern as a file, such as with curl -F file=@glider.rle.")
    return jobs.run(lambda budget: make(Replay.begin(board, budget, upload).finish(), budget))


@blueprint.route("/life.rle", methods=["GET", "POST"])
def rle() -> Response:
    generation, text = _with_universe(
        lambda universe, budget: (universe.generation, write_rle(universe.pattern(budget), budget))
    )
    attachment = f"attachment; filename=life-{generation}.rle"
    return Response(text, mimetype="text/plain", headers={"Content-Disposition": attachment})


@blueprint.get("/life/worksheet")
def worksheet() -> str:
    return render_template("sandbox/worksheet.html", sheet=_with_universe(make_worksheet))
