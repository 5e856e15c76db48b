"""Requests whose answer is a piece: some cells, as RLE, for the page to move about."""

from flask import request
from pydantic import BaseModel

from webapp.life.budget import Budget
from webapp.life.formats import read_pattern, rle_body
from webapp.life.pattern import Bounds, bounds_of
from webapp.life.sandbox import jobs, selection
from webapp.life.sandbox.frames import Coordinate, Json, Length
from webapp.life.sandbox.replay import Replay

from .inputs import posted, with_replay
from .routing import blueprint


class Region(BaseModel):
    box: tuple[Coordinate, Coordinate, Length, Length]


@blueprint.post("/life/do/select")
def select() -> Json:
    """A box of one cell is a tap, and selects the shape there."""
    box = Bounds(*posted(Region).box)

    def work(replay: Replay) -> Json:
        universe, budget = replay.finish(), replay.budget
        if box.width == box.height == 1:
            cells = selection.shape_at(universe, box.left, box.top, budget)
        else:
            cells = selection.in_box(universe, box, budget)
        return {"rle": rle_body(cells, budget), "corner": bounds_of(cells)[:2]}

    return with_replay(work)


@blueprint.post("/life/do/paste")
def paste() -> Json:
    """A pattern too large to select has no `rle` here, and the page opens it instead."""
    file = request.files.get("file")
    data = file.read() if file else b""

    def work(budget: Budget) -> Json:
        pattern = read_pattern(data, None, budget)
        if len(pattern.cells) > selection.MAX_SELECTED:
            return {}
        return {"rle": rle_body(pattern.cells, budget), "rule": pattern.rule.name}

    return jobs.run(work)
