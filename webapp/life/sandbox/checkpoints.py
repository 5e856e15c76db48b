"""Copies of universes saved during replays, so that the next replay can start near its goal.

They only save time: without them every answer is the same.
"""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache

from ..budget import Budget
from ..universe import Universe
from .board import Board
from .edits import edited_at
from .replay import Replay

# By one of a board's digests, and the generation reached.
_cache: LRUCache[tuple[bytes, int], Universe] = LRUCache(64 * 2**20, lambda kept: kept.nbytes)
_lock = Lock()


def resume(board: Board, budget: Budget, gen: int) -> Replay:
    """A replay that has got as near to `gen` as any before it, without passing it."""
    budget.check(20 * len(board.edit))
    edits_in = {digest: edits for edits, digest in enumerate(board.digests)}
    # A checkpoint with n of the edits is usable only if it has not run past the next edit.
    latest = [min(gen, edited_at(edit)) for edit in board.edit] + [gen]
    with _lock:
        usable = [
            (reached, edits_in[digest], digest)
            for digest, reached in _cache
            if digest in edits_in and reached <= latest[edits_in[digest]]
        ]
        reached, edits, digest = max(usable, default=(0, 0, b""))
        universe = _cache.get((digest, reached))
    if universe is None:
        replay = Replay.begin(board, budget)
        save(replay)
        return replay
    return Replay(board, budget, universe.copy(budget), reached, edits)


def save(replay: Replay) -> None:
    key = replay.board.digests[replay.edits], replay.gen
    copy = replay.universe.copy()
    with _lock, suppress(ValueError):  # too large for the whole cache
        _cache[key] = copy
