"""Universes left along the way, so that the next journey can set out from near its goal.

They only save time: without them every answer is the same.
"""

from contextlib import suppress
from hashlib import blake2b
from itertools import accumulate
from threading import Lock

from cachetools import LRUCache

from ..universe import Universe
from .board import Board, edited_at
from .effort import Effort
from .journey import Journey

Story = bytes  # stands for a pattern, a rule and some edits

_HEAVY_BYTES = 8 * 2**20
_cache: LRUCache[tuple[Story, int], Universe] = LRUCache(64 * 2**20, lambda kept: kept.nbytes)
_lock = Lock()


def resume(board: Board, effort: Effort, gen: int) -> Journey:
    """A journey that has got as near to `gen` as any before it, without passing it."""
    edits_in = {story: edits for edits, story in enumerate(_stories(board))}
    # A checkpoint that ran past an edit without it belongs to some other future.
    latest = [min(gen, edited_at(edit)) for edit in board.edit] + [gen]
    with _lock:
        usable = [
            (reached, edits_in[story], story)
            for story, reached in _cache
            if story in edits_in and reached <= latest[edits_in[story]]
        ]
        reached, edits, story = max(usable, default=(0, 0, b""))
        universe = _cache.get((story, reached))
    if universe is None:
        journey = Journey.begin(board, effort)
        leave(journey)
        return journey
    effort.heavy_if(universe.nbytes > _HEAVY_BYTES)
    return Journey(board, effort, universe.copy(), reached, edits)


def leave(journey: Journey) -> None:
    key = _stories(journey.board)[journey.edits], journey.gen
    copy = journey.universe.copy()
    with _lock, suppress(ValueError):  # too large for the whole cache
        _cache[key] = copy


def _stories(board: Board) -> list[Story]:
    """The board with no edits, then with one, and so on."""

    def extended(story: Story, text: str) -> Story:
        return blake2b(story + text.encode(), digest_size=16).digest()

    first = extended(extended(b"", board.rle), board.rule)
    return list(accumulate(board.edit, extended, initial=first))
