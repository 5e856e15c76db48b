"""Short names for long patterns, so that a browser need not send one with every request."""

import sys
from contextlib import suppress
from hashlib import blake2b
from threading import Lock

from cachetools import LRUCache

_WORTH_NAMING = 1000
_texts: LRUCache[str, str] = LRUCache(32 * 2**20, sys.getsizeof)
_lock = Lock()


def name_for(text: str) -> str:
    """Empty for a text so short that it may as well be sent."""
    if len(text) < _WORTH_NAMING:
        return ""
    name = blake2b(text.encode(), digest_size=16).hexdigest()
    with _lock, suppress(ValueError):  # too large for the whole cache
        _texts[name] = text
    return name


def text_named(name: str) -> str | None:
    """None if this process never had it or has forgotten it; the browser then sends it again."""
    with _lock:
        return _texts.get(name)
