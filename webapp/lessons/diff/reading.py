"""Cut a pasted text into the pieces that a diff compares."""

import re
from unicodedata import normalize

from webapp.lessons.reading import bounded, characters

MAX_PIECES = 200
UNITS = {"line": "Line", "word": "Word", "character": "Character"}


def read_pasted(text: str) -> str:
    """A file's byte-order mark and its kind of line ending are not part of what it says."""
    return re.sub(r"\r\n?", "\n", normalize("NFC", bounded(text).removeprefix("\ufeff")))


def pieces_of(text: str, unit: str) -> tuple[str, ...]:
    if unit == "line":
        pieces = text.removesuffix("\n").split("\n") if text else []
    else:
        pieces = text.split() if unit == "word" else characters(text)
    if len(pieces) > MAX_PIECES:
        raise ValueError(f"Use at most {MAX_PIECES} {unit}s; this has {len(pieces):,}.")
    return tuple(pieces)
