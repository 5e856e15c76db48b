"""Pictures of consecutive generations, only as detailed as the screen that asks for them."""

import base64
from contextlib import suppress
from functools import reduce
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from ..budget import Budget, OverBudgetError
from ..counts import coverage
from ..errors import LifeError
from ..pattern import Bounds, bounds_of
from ..universe import Universe
from . import checkpoints, ships
from .board import MAX_GRID
from .patterns import compacted
from .replay import Replay
from .settling import settled
from .words import in_words

Json = dict[str, Any]
Coordinate = Annotated[int, Field(ge=-(2**59), le=2**59)]
Length = Annotated[int, Field(ge=1, le=2**60)]

MAX_FRAMES = 120
_BATCH_BYTES = 250_000
_EXTRA_SECONDS = 0.1
# A pattern this small is sent whole, so that it can be panned and zoomed with no more requests.
_SMALL_AREA = 256 * 256
# A block's density is counted on a finer picture: at most 8 by 8 for each block, and this large.
_FINEST_SHIFT, _FINEST_AREA = 3, 2**23
_DENSITIES = 0.15, 0.35, 0.55  # between the four shades
_FEWEST_CELLS_A_BLOCK = 0.05  # a sparser pattern is not shaded, so that its specks stand out
_SETTLING_SECONDS = 0.02
_SEPARATING_INTERVAL = 8  # frames


class Viewport(BaseModel):
    """Which cells to picture (by default all of them), in at most how many columns and rows."""

    view: tuple[Coordinate, Coordinate, Length, Length] | None = None
    columns: int = Field(ge=1, le=MAX_GRID)
    rows: int = Field(ge=1, le=MAX_GRID)
    count: int = Field(1, ge=1, le=MAX_FRAMES)


def batch(replay: Replay, viewport: Viewport) -> Json:
    """Up to `count` frames from the board's generation on; or one, from as far as it could get."""
    has_arrived = replay.go_to(replay.board.gen)
    checkpoints.save(replay)
    universe = replay.universe
    parts = ships.separate(universe)
    frames = [frame(universe, viewport) | _leaving(parts)]
    reply = {"gen": replay.gen, "about": _about(replay), "frames": frames}
    if not has_arrived:
        return reply | {"stopped": replay.why_stopped()}

    # The rest is optional, and has a little time of its own.
    extra = Budget(_EXTRA_SECONDS, cancel=replay.budget.cancel)
    with suppress(OverBudgetError):
        if compact := compacted(replay, extra):
            reply["compact"] = compact
    with suppress(LifeError):  # out of time, or too near a limit to run on
        frames[0]["settled"] = settled(universe, parts, extra.within(_SETTLING_SECONDS))
    # The spaceships are found again now and then, and less often if they are many.
    interval = max(_SEPARATING_INTERVAL, len(frames[0]["ships"]) // 4)
    size = _size(frames[0])
    while len(frames) < viewport.count and size < _BATCH_BYTES and not extra.is_spent:
        if replay.gen == replay.last or not universe.advance(1, extra):
            break
        found = {} if len(frames) % interval else _leaving(ships.separate(universe))
        frames.append(frame(universe, viewport) | found)
        size += _size(frames[-1])
    if len(frames) > 1:
        checkpoints.save(replay)
    return reply


def _leaving(parts: ships.Parts | None) -> Json:
    """For the camera. With nothing but spaceships on the board, they are the main body."""
    if not (parts and len(parts.body)):
        return {"body": None, "ships": []}
    leaving = [(*ship.box[:2], *ship.move) for ship in parts.ships]
    return {"body": bounds_of(parts.body), "ships": leaving}


def _size(frame: Json) -> int:
    return len(frame["bits"]) * (1 + len(frame["shades"]))


def frame(universe: Universe, viewport: Viewport) -> Json:
    bounds = universe.bounds
    box, shift = bounds or Bounds(0, 0, 0, 0), 0
    if box.width * box.height > _SMALL_AREA:
        view = Bounds(*viewport.view) if viewport.view else box
        cells_a_bit = max(-(-view.width // viewport.columns), -(-view.height // viewport.rows))
        box, shift = overlap(box, view), (cells_a_bit - 1).bit_length()
    left, top, columns, rows = in_blocks(box, shift)
    live, *shades = _layers(universe, left, top, columns, rows, shift)
    return {
        "population": str(universe.population),
        "bounds": bounds,
        "box": [left, top, columns << shift, rows << shift],
        "block": 1 << shift,
        "complete": not shift and bounds in (None, box),
        "bits": _packed(live),
        "shades": [_packed(layer) for layer in shades],
    }


def _layers(
    universe: Universe, left: int, top: int, columns: int, rows: int, shift: int
) -> list[NDArray[np.bool_]]:
    """The blocks that have a live cell and, unless they are single cells, their shades' bits."""
    is_dense = universe.population > _FEWEST_CELLS_A_BLOCK * columns * rows
    finer = min(shift, _FINEST_SHIFT) if is_dense else 0
    while finer and columns * rows << 2 * finer > _FINEST_AREA:
        finer -= 1
    side = 1 << finer
    picture = universe.render(left, top, columns * side, rows * side, shift - finer)
    if not finer:
        return [picture.view(np.bool_)]
    strips = picture.reshape(rows, side, columns * side).sum(axis=1, dtype=np.uint8)
    counts = reduce(np.add, (strips[:, i::side] for i in range(side)))
    shades = np.zeros_like(counts)
    for level, density in enumerate(_DENSITIES, 1):
        shades += counts > max(level, int(density * side**2))
    return [counts > 0, shades & 1 > 0, shades > 1]


def _packed(layer: NDArray[np.bool_]) -> str:
    return base64.b64encode(np.packbits(layer, axis=1).tobytes()).decode()


def in_blocks(box: Bounds, shift: int) -> tuple[int, int, int, int]:
    """The top-left cell, columns and rows of the blocks of 2**shift cells a side that cover a box.

    Blocks lie on multiples of their size, so they stay put as the view moves.
    """
    left, top = box.left >> shift, box.top >> shift
    columns = -(-(box.left + box.width) >> shift) - left
    rows = -(-(box.top + box.height) >> shift) - top
    return left << shift, top << shift, columns, rows


def overlap(a: Bounds, b: Bounds) -> Bounds:
    left, top = max(a.left, b.left), max(a.top, b.top)
    width = min(a.left + a.width, b.left + b.width) - left
    height = min(a.top + a.height, b.top + b.height) - top
    return Bounds(left, top, width, height) if width > 0 and height > 0 else Bounds(0, 0, 0, 0)


def _about(replay: Replay) -> Json:
    rule = replay.universe.rule
    edges = rule.edges
    return {
        "start": replay.start,
        "last": replay.last,
        "rule": rule.name,
        "suffix": str(edges or ""),
        "edges": edges and (edges.left, edges.top, edges.width, edges.height),
        "wraps": bool(edges and edges.wraps),
        "table": rule.table.hex()[1::2],
        "counts": coverage(rule),
        "words": in_words(rule),
    }
