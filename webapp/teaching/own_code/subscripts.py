"""What a program's text says about its subscripts.

It is read by patterns, since the host's Python may be too old to parse it.
"""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

NAME = r"[^\W\d]\w{0,39}"
INDEX = rf" *({NAME}) *(?:([+-]) *([0-9]{{1,2}}) *)?"  # such as `i` or `j - 1`
SUBSCRIPT = re.compile(rf"\b({NAME})\[([^][\n]{{1,80}})\]")
CELL_WRITE = re.compile(rf"\b({NAME})\[\(?{INDEX}(?:\]\[|,){INDEX}\)?\] *[-+|]?=(?!=)")
MIDPOINT = re.compile(rf"\b({NAME}) *=([^=\n]{{1,60}})(?:// *2|>> *1)\b")


class Index(NamedTuple):
    variable: str
    offset: int


class Subscripts(NamedTuple):
    indexes: dict[str, list[Index]]  # for each name, what it is subscripted with
    axes: dict[str, tuple[Index, Index]]  # for each table, the last write's row and column


def index_of(variable: str, sign: str | None, digits: str | None) -> Index:
    return Index(variable, int(f"{sign}{digits}") if sign else 0)


@lru_cache(maxsize=64)
def subscripts_in(code: str) -> Subscripts:
    code = re.sub("#.*", "", code)
    ends = {found[1]: re.findall(NAME, found[2]) for found in MIDPOINT.finditer(code)}
    indexes: dict[str, list[Index]] = defaultdict(list)
    for name, inside in SUBSCRIPT.findall(code):
        for part in inside.split(":"):
            if found := re.fullmatch(INDEX, part):
                indexes[name].append(index_of(*found.groups()))
                # A binary search's bounds point into the list that their midpoint does.
                indexes[name] += [Index(end, 0) for end in ends.get(found[1], ())]
    axes = {
        name: (index_of(*parts[:3]), index_of(*parts[3:]))
        for name, *parts in CELL_WRITE.findall(code)
    }
    return Subscripts({name: [*dict.fromkeys(each)] for name, each in indexes.items()}, axes)
