"""The one error that this package raises."""

import reprlib

_SHORT = reprlib.Repr()
_SHORT.maxstring = 40


class LifeError(ValueError):
    """Something cannot be read or done. Its text is a plain sentence for a student."""


def quoted(text: str) -> str:
    """Someone's input, short and printable enough to go in a message."""
    return _SHORT.repr(text)
