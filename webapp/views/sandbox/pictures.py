"""The board as SVG or PNG, and its next generations as a GIF."""

import math
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from flask import Response, request
from pydantic import BaseModel, Field

from webapp.figures.cells import Cells
from webapp.figures.svg import tag
from webapp.life.budget import Budget
from webapp.life.pattern import Bounds
from webapp.life.sandbox.stages import Stage, for_picture
from webapp.life.universe import Universe
from webapp.views.pictures import picture

from .inputs import with_universe
from .routing import blueprint

MAX_SQUARES_A_SIDE = 199  # lining blocks up may add one
MAX_FRAMES = 60
MAX_LIVE_SQUARES = 50_000  # in all of a GIF's frames together
_FRAMES, _MILLISECONDS = 30, 200
_LARGEST_SIDE = 640


@dataclass(kw_only=True)
class ShrunkCells(Cells):
    """A large board is drawn smaller, so that its caption can still be read."""

    @property
    def scale(self) -> float:
        return min(1, _LARGEST_SIDE / max(super().size))

    @property
    def size(self) -> tuple[float, float]:
        width, height = super().size
        return width * self.scale, height * self.scale

    def draw(self) -> str:
        return tag("g", "", super().draw(), transform=f"scale({self.scale:g})")


class Animation(BaseModel):
    frames: int = Field(_FRAMES, ge=1, le=MAX_FRAMES)


@blueprint.get("/life.<any(svg, png, gif):ending>")
def draw(ending: str) -> Response:
    count = Animation.model_validate(request.args.to_dict()).frames if ending == "gif" else 1
    view = _view_in_address()

    def frames(universe: Universe, budget: Budget) -> list[list[Cells]]:
        stages = for_picture(universe, count, MAX_SQUARES_A_SIDE, budget, view)
        totals = accumulate(int(stage.cells.sum()) for stage in stages)
        totals_within = [total for total in totals if total <= MAX_LIVE_SQUARES]
        budget.check(50 * totals_within[-1])
        return [[_figure(stage)] for stage in stages[: len(totals_within)]]

    return picture(ending, with_universe(frames), {}, _MILLISECONDS)


def _figure(stage: Stage) -> Cells:
    caption = f"Generation {stage.generation:,}"
    if stage.block > 1:
        caption += f". Each square is {stage.block:,} by {stage.block:,} cells."
    height, width = stage.cells.shape
    live = [(row, column) for row, column in np.argwhere(stage.cells).tolist()]
    return ShrunkCells(height=height, width=width, live=live, caption=caption)


def _view_in_address() -> Bounds | None:
    """The cells that were on the sharer's screen. As on the page, a faulty view is ignored."""
    try:
        x, y, pixels = map(float, request.args["view"].split(","))
        width, height = (float(side) / pixels for side in request.args["screen"].split(","))
        left, top = math.floor(x - width / 2), math.floor(y - height / 2)
        view = Bounds(left, top, math.ceil(x + width / 2) - left, math.ceil(y + height / 2) - top)
    except (KeyError, ValueError, ArithmeticError):
        return None
    return view if max(map(abs, view)) < 2**59 else None
