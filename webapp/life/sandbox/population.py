"""Population against generation: counted exactly where time allows, and sampled beyond that."""

import sys
from array import array
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock

import numpy as np
from cachetools import LRUCache

from ..budget import Budget
from ..limits import MAX_GENERATION
from . import checkpoints
from .board import Board
from .jobs import require_full
from .replay import Replay

WIDTH, HEIGHT = 300, 100

_COUNTING_SECONDS, _SAMPLING_SECONDS = 1.5, 1.5
_LONGEST_COUNT = 100_000  # generations in one request
_ALWAYS_COUNTED = 2000
_SAMPLE_PLACES = 64
# Each place is sampled for a run of generations, or an oscillator could look like a still life.
_SAMPLE_RUN = 16


@dataclass
class _Record:
    """What is known of one board's history, kept so that Play need only count what is new."""

    exact: "array[int]" = field(default_factory=lambda: array("q"))  # from generation 0 on
    samples: dict[int, list[int]] = field(default_factory=dict)  # runs, by first generation
    too_far: int = MAX_GENERATION + 1  # a generation that counting failed to reach in time

    @property
    def nbytes(self) -> int:
        return 1000 + sys.getsizeof(self.exact) + 1000 * len(self.samples)


_records: LRUCache[bytes, _Record] = LRUCache(16 * 2**20, lambda record: record.nbytes)
_lock = Lock()


@dataclass(frozen=True)
class Graph:
    """`line` joins exact counts and `dots` marks samples; both are SVG paths."""

    first: int
    last: int
    peak: int
    is_exact: bool
    line: str
    dots: str


def graph(board: Board, budget: Budget) -> Graph:
    end = checkpoints.resume(board, budget, board.gen)
    population = end.finish().population
    with _lock:
        known = _records.get(board.digests[-1], _Record())
        record = _Record(known.exact[:], dict(known.samples), known.too_far)
    try:
        _count(record, board, budget)
        samples = {} if len(record.exact) > board.gen else _sample(record, board, budget)
    finally:
        with _lock, suppress(ValueError):  # too large for the whole cache
            _records[board.digests[-1]] = record
    exact = record.exact[: board.gen + 1]
    if len(exact) <= board.gen:
        samples[board.gen] = population
    return _draw(exact, samples, end.start, board.gen)


def _count(record: _Record, board: Board, budget: Budget) -> None:
    exact = record.exact
    is_in_reach = board.gen - len(exact) <= _LONGEST_COUNT
    goal = board.gen if is_in_reach else _ALWAYS_COUNTED
    if not len(exact) <= goal < record.too_far:
        return
    replay = checkpoints.resume(board, budget.within(_COUNTING_SECONDS), len(exact))
    while len(exact) <= goal and replay.go_to(len(exact)):
        exact.extend(replay.universe.populations(_unedited(replay, goal), replay.budget))
    checkpoints.save(replay)
    if len(exact) <= goal:
        require_full(budget)
        record.too_far = goal


def _sample(record: _Record, board: Board, budget: Budget) -> dict[int, int]:
    stride = 1 << (board.gen // _SAMPLE_PLACES).bit_length()  # the engine leaps by powers of two
    places = [gen for gen in range(0, board.gen, stride) if gen >= len(record.exact)]
    runs = record.samples = {gen: record.samples[gen] for gen in places if gen in record.samples}
    if missing := [gen for gen in places if gen not in runs]:
        replay = checkpoints.resume(board, budget.within(_SAMPLING_SECONDS), missing[0])
        for gen in missing:
            if not replay.go_to(gen):
                break
            length = _unedited(replay, min(gen + _SAMPLE_RUN - 1, board.gen))
            runs[gen] = replay.universe.copy().populations(length, replay.budget)
        checkpoints.save(replay)
    return {
        gen: count
        for first, run in runs.items()
        for gen, count in enumerate(run, first)
        if gen <= board.gen
    }


def _unedited(replay: Replay, goal: int) -> int:
    """How many generations the replay can go towards `goal` before an edit is due."""
    return min(goal, replay.next_edit_at - 1) - replay.gen


def _draw(exact: "array[int]", samples: dict[int, int], start: int, last: int) -> Graph:
    counts = np.array(exact)
    peak = max(int(counts.max(initial=0)), *samples.values(), 0)

    def point(gen: int, count: int) -> str:
        return f"{WIDTH * gen / (last or 1):.1f} {HEIGHT * (1 - count / (peak or 1)):.1f}"

    # Where generations outnumber the graph's columns, each column keeps its lowest and highest.
    span = last // WIDTH + 1
    extremes = {0, len(counts) - 1} if len(counts) else set()
    for first in range(0, len(counts), span):
        column = counts[first : first + span]
        extremes |= {first + int(column.argmin()), first + int(column.argmax())}
    line = "L".join(point(gen, exact[gen]) for gen in sorted(extremes))
    dots = "".join(dict.fromkeys(f"M{point(*sample)}h0" for sample in samples.items()))
    return Graph(start, start + last, peak, not samples, line and f"M{line}h0", dots)
