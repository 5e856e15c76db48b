"""Questions that the panels ask about the board. Most answers are fragments for htmx."""

from typing import Literal
from urllib.parse import urlencode

from flask import render_template, url_for
from markupsafe import Markup, escape
from pydantic import BaseModel, Field

from webapp.life import analysis
from webapp.life.budget import OverBudgetError
from webapp.life.errors import LifeError
from webapp.life.formats import write_plaintext, write_rle
from webapp.life.sandbox import checkpoints, jobs, population, predict
from webapp.life.sandbox.carry import DESTINATIONS, Carried
from webapp.life.sandbox.edits import as_set, cells_in, edited_at
from webapp.life.sandbox.frames import Coordinate, Json
from webapp.life.sandbox.replay import Replay

from .inputs import posted, posted_board, with_replay
from .routing import blueprint

IDENTIFY_SECONDS = 1.5


@blueprint.post("/life/do/graph")
def graph() -> str:
    board = posted_board()
    drawn = jobs.run(lambda budget: population.graph(board, budget))
    return render_template("sandbox/graph.html", graph=drawn)


@blueprint.post("/life/do/identify")
def identify() -> str:
    def work(replay: Replay) -> analysis.Fate:
        board, budget, universe = replay.board, replay.budget, replay.finish()
        if not universe.population:
            # To find when it died, go back to the last edit.
            drawn_at = edited_at(board.edit[-1]) if board.edit else 0
            earlier = checkpoints.resume(board, budget, drawn_at)
            origin = earlier.universe if earlier.go_to(drawn_at) else None
            return analysis.identify(universe, budget, origin=origin)
        identity = analysis.identify(universe, budget.within(IDENTIFY_SECONDS))
        if isinstance(identity, analysis.NoRepeat):
            jobs.require_full(budget)
        return identity

    return escape(with_replay(work))


class Pointed(BaseModel):
    cell: tuple[Coordinate, Coordinate]


@blueprint.post("/life/do/fate")
def fate() -> str:
    cell = posted(Pointed).cell
    sentence = with_replay(lambda replay: predict.explain(replay.finish(), cell))
    return Markup('<span class="place">{}</span> {}').format(predict.name_of(cell), sentence)


class Guess(BaseModel):
    guess: str = Field(max_length=100_000)


@blueprint.post("/life/do/check")
def check() -> Json:
    """The verdict, and the mistakes for the canvas to mark."""
    guess = as_set(cells_in(posted(Guess).guess))
    marking = with_replay(lambda replay: predict.mark(replay.finish(), guess, replay.budget))
    html = render_template("sandbox/marking.html", marking=marking, name=predict.name_of)
    return {"html": html, "missed": marking.missed, "extra": marking.extra}


class File(BaseModel):
    format: Literal["rle", "cells"]


@blueprint.post("/life/do/save")
def save() -> Json:
    ending = posted(File).format
    write = write_rle if ending == "rle" else write_plaintext

    def work(replay: Replay) -> Json:
        pattern = replay.finish().pattern(replay.budget)
        text = write(pattern, replay.budget)
        return {"text": text, "filename": f"life-{pattern.generation}.{ending}"}

    return with_replay(work)


class Embedding(BaseModel):
    embed: bool = False


def _address(destination: str, carried: Carried) -> str:
    query = carried.query | ({"embed": "1"} if posted(Embedding).embed else {})
    return f"{url_for('sandbox.page')}/{destination}?{urlencode(query)}"


@blueprint.post("/life/do/links")
def links() -> str:
    """For each lesson and the worksheet, a link that gives it this board, or why none can."""

    def work(replay: Replay) -> tuple[dict[str, Carried], dict[str, str]]:
        universe, carried, refused = replay.finish(), {}, {}
        for name, carry in DESTINATIONS.items():
            try:
                carried[name] = carry(universe, replay.budget)
            except OverBudgetError:
                raise
            except LifeError as error:
                refused[name] = str(error)
        return carried, refused

    carried, refused = with_replay(work)
    return render_template("sandbox/links.html", carried=carried, refused=refused, address=_address)


@blueprint.post("/life/do/links/<any('in-place', infinite, worksheet):destination>")
def follow_link(destination: str) -> Json:
    carry = DESTINATIONS[destination]
    carried = with_replay(lambda replay: carry(replay.finish(), replay.budget))
    return {"href": _address(destination, carried)}
