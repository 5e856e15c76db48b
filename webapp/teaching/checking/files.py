"""Check a file that was handed in."""

from importlib.util import decode_source
from typing import IO

from webapp.runner import limits
from webapp.teaching.checking.check import Verdict, check

NOT_TEXT = "Python cannot read this file as text. Save it as UTF-8, and hand it in again."


def check_file(path: str, file: IO[bytes]) -> Verdict:
    most = 2 * limits.MAX_CODE_BYTES  # a line break counts once, though Windows writes two bytes
    if len(data := file.read(most + 1)) > most:
        return Verdict("error", (limits.TOO_MUCH_CODE,))
    try:
        code = decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        return Verdict("error", (NOT_TEXT,))
    return Verdict("error", (NOT_TEXT,)) if "\0" in code else check(path, code)
