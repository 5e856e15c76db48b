"""Cut a pasted text into the pieces that a diff compares."""

import re
from unicodedata import normalize

from webapp.lessons.inputs import Remark, Typed
from webapp.lessons.reading import bounded, characters, named_strings

MAX_PIECES = 200
UNITS = {"line": "Line", "word": "Word", "character": "Character"}


def read_pasted(text: str) -> str:
    """A file's byte-order mark and its kind of line ending are not part of what it says."""
    return re.sub(r"\r\n?", "\n", normalize("NFC", bounded(text).removeprefix("\ufeff")))


def string_offers(typed: Typed) -> dict[str, Remark]:
    """A diff takes code, so `a = "cat", b = "dog"` stays as it is until the offer is taken."""
    for name in "ab":
        if len(strings := named_strings(typed[name])) == 2:
            unit = "word" if typed.get("unit") == "word" else "character"
            offer = "Compare its two strings", {"a": strings[0], "b": strings[1], "unit": unit}
            return {name: Remark("This code is compared as it is written.", offer=offer)}
    return {}


def pieces_of(text: str, unit: str) -> tuple[str, ...]:
    if unit == "line":
        pieces = text.removesuffix("\n").split("\n") if text else []
    else:
        pieces = text.split() if unit == "word" else characters(text)
    if len(pieces) > MAX_PIECES:
        raise ValueError(f"Use at most {MAX_PIECES} {unit}s; this has {len(pieces):,}.")
    return tuple(pieces)
