"""Pictures of consecutive generations, only as detailed as the screen that asks for them."""

import base64
import time
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from ..pattern import Bounds
from ..universe import Universe
from . import checkpoints
from .board import MAX_GRID
from .journey import Journey
from .patterns import for_address

Json = dict[str, Any]
Coordinate = Annotated[int, Field(ge=-(2**59), le=2**59)]
Length = Annotated[int, Field(ge=1, le=2**60)]

MAX_FRAMES = 120
_BATCH_BYTES = 250_000
_BATCH_SECONDS = 0.1
# A pattern this small is sent whole, so that it can be panned and zoomed with no more requests.
_SMALL_AREA = 256 * 256
_FOLDED_POPULATION, _FOLDED_LENGTH = 600, 1500
_CENSUS_SAMPLES, _CENSUS_SECONDS = 256, 1.5


class Lens(BaseModel):
    """Which cells to picture (by default all of them), in at most how many columns and rows."""

    view: tuple[Coordinate, Coordinate, Length, Length] | None = None
    columns: int = Field(ge=1, le=MAX_GRID)
    rows: int = Field(ge=1, le=MAX_GRID)
    count: int = Field(1, ge=1, le=MAX_FRAMES)


def batch(journey: Journey, lens: Lens) -> Json:
    """Up to `count` frames from the board's generation on; or one, from as far as it could get."""
    has_arrived = journey.go_to(journey.board.gen)
    checkpoints.leave(journey)
    universe = journey.universe
    frames = [frame(universe, lens)]
    reply = {"gen": journey.gen, "about": _about(journey), "frames": frames}
    if not has_arrived:
        return reply | {"stopped": journey.shortfall()}
    reply |= _folded(journey)

    size, deadline = len(frames[0]["bits"]), time.thread_time() + _BATCH_SECONDS
    while len(frames) < lens.count and size < _BATCH_BYTES and time.thread_time() < deadline:
        if journey.gen == journey.last or not universe.advance(1):
            break
        frames.append(frame(universe, lens))
        size += len(frames[-1]["bits"])
    checkpoints.leave(journey)
    return reply


def frame(universe: Universe, lens: Lens) -> Json:
    bounds = universe.bounds
    box, shift = bounds or Bounds(0, 0, 0, 0), 0
    if box.width * box.height > _SMALL_AREA:
        view = Bounds(*lens.view) if lens.view else box
        cells_a_bit = max(-(-view.width // lens.columns), -(-view.height // lens.rows))
        box, shift = overlap(box, view), (cells_a_bit - 1).bit_length()
    # Blocks lie on multiples of their size, so they stay put as the view moves.
    left, top = box.left >> shift, box.top >> shift
    columns = -(-(box.left + box.width) >> shift) - left
    rows = -(-(box.top + box.height) >> shift) - top
    picture = universe.render(left << shift, top << shift, columns, rows, shift)
    return {
        "population": str(universe.population),
        "bounds": bounds,
        "box": [side << shift for side in (left, top, columns, rows)],
        "block": 1 << shift,
        "complete": not shift and bounds in (None, box),
        "bits": base64.b64encode(np.packbits(picture, axis=1).tobytes()).decode(),
    }


def overlap(a: Bounds, b: Bounds) -> Bounds:
    left, top = max(a.left, b.left), max(a.top, b.top)
    width = min(a.left + a.width, b.left + b.width) - left
    height = min(a.top + a.height, b.top + b.height) - top
    return Bounds(left, top, width, height) if width > 0 and height > 0 else Bounds(0, 0, 0, 0)


def _about(journey: Journey) -> Json:
    rule = journey.universe.rule
    edges = rule.edges
    return {
        "start": journey.start,
        "last": journey.last,
        "rule": rule.name,
        "suffix": str(edges or ""),
        "edges": edges and (edges.left, edges.top, edges.width, edges.height),
        "wraps": bool(edges and edges.wraps),
        "table": rule.table.hex()[1::2],
    }


def _folded(journey: Journey) -> Json:
    """A small pattern that was drawn at its start is better written as one RLE, without edits."""
    universe = journey.universe
    if not journey.edits or journey.gen or universe.population > _FOLDED_POPULATION:
        return {}
    folded = for_address(universe.pattern())
    return {"folded": folded} if len(folded["rle"]) <= _FOLDED_LENGTH else {}


def populations(journey: Journey) -> list[tuple[int, int]]:
    """The population at evenly spaced generations up to the board's, as far as time allows."""
    end, effort = journey.board.gen, journey.effort
    stride = 1 << (end // _CENSUS_SAMPLES).bit_length()  # the engine leaps by powers of two
    samples = []
    for gen in [*range(0, end, stride), end]:
        effort.heavy_if(effort.seconds_left < 0)
        if effort.seconds_used > _CENSUS_SECONDS or not journey.go_to(gen):
            break
        samples.append((gen, journey.universe.population))
    return samples
