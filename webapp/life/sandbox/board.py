"""A board as an address gives it: a pattern, a rule, edits, and how many generations to run."""

import re
from functools import cached_property
from hashlib import blake2b
from itertools import accumulate
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, model_validator

from ..errors import LifeError
from ..limits import MAX_FILE_BYTES, MAX_FILE_SIZE, MAX_GENERATION
from ..rules import Rule, parse_rule
from . import edits

MAX_GRID = 2048  # columns or rows in one picture
# A pulsar, a glider on its way out, and a blinker.
OPENING = (
    "2b3o3b3o8bo$20bo$o4bobo4bo5b3o$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$"
    "o4bobo4bo$o4bobo4bo$18b3o$2b3o3b3o!"
)


def _short_pattern(text: str) -> str:
    if len(text) > MAX_FILE_BYTES:
        raise LifeError(f"A pattern may be at most {MAX_FILE_SIZE}.")
    return text


def _checked_rule(text: str) -> str:
    return text.strip() and str(parse_rule(text))


def _checked_generation(value: Any) -> int:
    digits = str(value).strip() or "0"
    if not re.fullmatch(r"\d{1,16}", digits, re.ASCII) or int(digits) > MAX_GENERATION:
        raise LifeError(f"The generation must be a whole number from 0 to {MAX_GENERATION:,}.")
    return int(digits)


class Board(BaseModel):
    """`gen` and the edits count generations from the pattern's own start."""

    rle: Annotated[str, AfterValidator(_short_pattern)] = OPENING
    rule: Annotated[str, AfterValidator(_checked_rule)] = ""
    edit: Annotated[list[str], AfterValidator(edits.checked)] = []
    gen: Annotated[int, BeforeValidator(_checked_generation)] = 0

    @property
    def text(self) -> str:
        """The pattern as a reader takes it: to a reader, a blank text is no pattern at all."""
        return self.rle if self.rle.strip() else "!"

    @property
    def chosen_rule(self) -> Rule | None:
        """None leaves the choice to the pattern."""
        return parse_rule(self.rule) if self.rule else None

    @cached_property
    def digests(self) -> list[bytes]:
        """A hash of the pattern and rule with no edits, then with the first edit, and so on."""

        def extended(digest: bytes, text: str) -> bytes:
            return blake2b(digest + text.encode(), digest_size=16).digest()

        first = extended(extended(b"", self.rle), self.rule)
        return list(accumulate(self.edit, extended, initial=first))

    @model_validator(mode="after")
    def _tidy(self) -> Self:
        self.edit = [edit for edit in self.edit if edits.edited_at(edit) <= self.gen]
        # The opening pattern might not fit, so a board with edges opens empty.
        if ":" in self.rule and "rle" not in self.model_fields_set:
            self.rle = ""
        return self
