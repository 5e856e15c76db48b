"""A board as an address gives it: a pattern, a rule, edits, and how many generations to run."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, model_validator

from ..errors import LifeError, quoted
from ..limits import MAX_FILE_BYTES, MAX_GENERATION
from ..rules import Rule, parse_rule

Cell = tuple[int, int]

MAX_EDITS = 20_000
MAX_GRID = 2048  # columns or rows in one picture
# A pulsar, a glider on its way out, and a blinker.
OPENING = (
    "2b3o3b3o8bo$20bo$o4bobo4bo5b3o$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$"
    "o4bobo4bo$o4bobo4bo$18b3o$2b3o3b3o!"
)

_CELLS = r"(?: -?\d{1,16},-?\d{1,16})++"
_EDIT = re.compile(rf"\d{{1,16}} (?:live|dead){_CELLS}", re.ASCII)


def cells_in(text: str) -> list[Cell]:
    """Read cells written as `3,4 3,5`."""
    if text and not re.fullmatch(_CELLS, f" {text}", re.ASCII):
        raise LifeError(f"{quoted(text)} is not a list of cells such as 3,4 3,5.")
    return [(int(x), int(y)) for x, y in (pair.split(",") for pair in text.split())]


def edited_at(edit: str) -> int:
    return int(edit[: edit.index(" ")])


def _checked_rule(text: str) -> str:
    return text.strip() and str(parse_rule(text))


def _checked_generation(value: Any) -> int:
    digits = str(value).strip() or "0"
    if not re.fullmatch(r"\d{1,16}", digits, re.ASCII) or int(digits) > MAX_GENERATION:
        raise LifeError(f"The generation must be a whole number from 0 to {MAX_GENERATION:,}.")
    return int(digits)


def _checked_edits(edits: list[str]) -> list[str]:
    if len(edits) > MAX_EDITS or sum(map(len, edits)) > MAX_FILE_BYTES:
        raise LifeError(
            f"A board holds at most {MAX_EDITS:,} brush strokes and {MAX_FILE_BYTES // 2**20} MiB "
            "of them. Undo, save the board as a file, and open that to carry on."
        )
    for edit in edits:
        if not _EDIT.fullmatch(edit):
            raise LifeError(f"{quoted(edit)} is not an edit such as '12 live 3,4 3,5'.")
    return sorted(edits, key=edited_at)


RuleText = Annotated[str, AfterValidator(_checked_rule)]


class Board(BaseModel):
    """`gen` and the edits count generations from the pattern's own start."""

    rle: str = OPENING
    rule: RuleText = ""
    edit: Annotated[list[str], AfterValidator(_checked_edits)] = []
    gen: Annotated[int, BeforeValidator(_checked_generation)] = 0

    @property
    def text(self) -> str:
        """The pattern as a reader takes it: to a reader, a blank text is no pattern at all."""
        return self.rle.strip() or "!"

    @property
    def chosen_rule(self) -> Rule | None:
        """None leaves the choice to the pattern."""
        return parse_rule(self.rule) if self.rule else None

    @model_validator(mode="after")
    def _tidy(self) -> Self:
        self.edit = [edit for edit in self.edit if edited_at(edit) <= self.gen]
        # The opening pattern might not fit, so a board with edges opens empty.
        if ":" in self.rule and "rle" not in self.model_fields_set:
            self.rle = ""
        return self
