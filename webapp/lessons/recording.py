"""Trace a lesson's listing, and keep the traces that a room is using."""

from threading import Lock

from cachetools import LRUCache, cached

from webapp.tracing.listing import Listing
from webapp.tracing.replay import Replay
from webapp.tracing.tracer import trace

CACHE_BYTES = 400 * 2**20


def bytes_of(replay: Replay) -> int:
    """An upper estimate, which allows for what the replay and the figures derive from it."""
    logs = replay.trace
    cells = sum(len(contents) + 30 for _, contents in logs.containers)
    entries = 6 * len(logs.steps) + len(logs.reads) + 2 * len(logs.changes) + len(logs.assignments)
    return 100_000 + 90 * entries + 24 * cells


@cached(LRUCache(CACHE_BYTES, bytes_of), lock=Lock())
def record(listing: Listing, call: str) -> Replay:
    """The call is written by a lesson, from values: no text of the user's is run."""
    recorded = trace(listing.source, call, marks=listing.marks)
    if recorded.error and not listing.is_edited:  # only a mistake may fail
        raise RuntimeError(f"The listing failed: {recorded.error}")
    return Replay(recorded)
