"""What every reader shares: finding things in the text, and saying on which line it went wrong."""

import re
from dataclasses import dataclass

from ..budget import Budget
from ..errors import LifeError, quoted
from ..limits import MAX_PARTS
from ..pattern import Cells
from ..rules import CONWAY, Rule, parse_rule

NUMBER = r"[+-]?\d{1,18}"  # no longer than a 64-bit integer can hold
_ITEMS_PER_PART = 15  # of a Budget


@dataclass(frozen=True)
class Contents:
    """What a file says. Cells without a position of their own count from a top-left of 0, 0."""

    cells: Cells
    rule: Rule
    has_position: bool = True
    generation: int = 0
    stated_size: tuple[int, int] = (0, 0)


def line_pattern(pattern: str) -> re.Pattern[str]:
    """Matches from the start of a line, after any indent, in either case."""
    return re.compile(rf"^ *+{pattern}", re.MULTILINE | re.IGNORECASE | re.ASCII)


def error_on_line(number: int, cause: object) -> LifeError:
    return LifeError(f"Line {number:,}: {cause}")


def error_at(text: str, offset: int, cause: object) -> LifeError:
    return error_on_line(text.count("\n", 0, offset) + 1, cause)


def check_lines(text: str, allowed: str, expected: str) -> None:
    """Refuse the first line that is not blank, a `#` line, or wholly of the allowed form."""
    if stray := line_pattern(rf"(?!#|$|(?:{allowed}) *+$).+").search(text):
        raise error_at(text, stray.start(), f"Expected {expected}, not {quoted(stray[0].strip())}.")


def check_parts(count: int, name: str, budget: Budget) -> None:
    """Each of these parts takes a turn of a Python loop."""
    if count > MAX_PARTS:
        raise LifeError(f"A file of this format may have at most {MAX_PARTS:,} {name}.")
    budget.check(count * _ITEMS_PER_PART)


def choose_rule(override: Rule | None, stated: re.Match[str] | None) -> Rule:
    """The caller's rule, or else the one in the match's `rule` group, or else Conway's."""
    if override or not stated:
        return override or CONWAY
    try:
        return parse_rule(stated["rule"])
    except LifeError as error:
        raise error_at(stated.string, stated.start(), error) from None


RULE_LINE = line_pattern(rf"#R ++(?!{NUMBER} ++{NUMBER} *+$)(?P<rule>\S.*)")
