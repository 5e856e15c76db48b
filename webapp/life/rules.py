"""Rules: every notation becomes one table from a 3x3 block to a cell, plus the board's edges."""

import base64
import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from .errors import LifeError, quoted
from .limits import MAX_RULE_LENGTH, MAX_SIDE
from .neighbourhoods import (
    BLOCKS,
    CENTRE,
    CLOCKWISE,
    COUNTED,
    LETTERS,
    NE,
    NW,
    SE,
    SW,
    E,
    N,
    S,
    Shape,
    W,
    shape_of,
)

PRESETS = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Life without Death": "B3/S012345678",
    "Maze": "B3/S12345",
    "Replicator": "B1357/S1357",
    "2x2": "B36/S125",
    "Diamoeba": "B35678/S5678",
    "Morley": "B368/S245",
    "Anneal": "B4678/S35678",
    "Just Friends": "B2-a/S12",
}


@dataclass(frozen=True)
class Edges:
    """A finite board, centred on the origin as Golly centres it."""

    width: int
    height: int
    wraps: bool

    def __post_init__(self) -> None:
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise LifeError(f"A board with edges must be from 1 to {MAX_SIDE:,} cells a side.")

    @property
    def left(self) -> int:
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    def __str__(self) -> str:
        return f":{'T' if self.wraps else 'P'}{self.width},{self.height}"


@dataclass(frozen=True)
class Rule:
    """`table[block]` is the next state of the block's centre. No edges means an infinite board."""

    table: bytes
    edges: Edges | None = None

    def __post_init__(self) -> None:
        if self.table[0] and self.edges is None:
            raise LifeError(
                "With B0 a cell is born with no neighbours, so the whole infinite board would come "
                "alive at once. It needs a bounded or wrap-around board: see Edges, in the sandbox."
            )

    @cached_property
    def name(self) -> str:
        """The plainest spelling that Golly reads, without the edges."""
        spellings = {suffix: _spell(self.table, suffix) for suffix in COUNTED}
        for suffix, spelling in spellings.items():
            if _is_counts_only(spelling) and _table(spelling + suffix) == self.table:
                return spelling + suffix
        if _table(spellings[""]) == self.table:
            return spellings[""]
        bits = int("".join(map(str, self.table)), 2).to_bytes(64)
        return "MAP" + base64.b64encode(bits).decode().rstrip("=")

    @property
    def birth_survival(self) -> tuple[frozenset[int], frozenset[int]] | None:
        """The counts that give birth and survival, if only the count of all eight matters."""
        if not _is_counts_only(self.name):
            return None
        birth, survival = self.name[1:].split("/S")
        return frozenset(map(int, birth)), frozenset(map(int, survival))

    @cached_property
    def counted(self) -> int:
        """The neighbours that matter, as a block: a rule may ignore some or all of the corners."""
        heeded = (bit for bit in CLOCKWISE for b in BLOCKS if self.table[b] != self.table[b ^ bit])
        return sum(set(heeded) or CLOCKWISE)

    def flipped(self, index: int) -> "Rule":
        """The same rule, except for its verdict on this one block."""
        table = bytearray(self.table)
        table[index] ^= 1
        return replace(self, table=bytes(table))

    def with_edges(self, edges: Edges | None) -> "Rule":
        return replace(self, edges=edges)

    def __str__(self) -> str:
        return f"{self.name}{self.edges or ''}"


def parse_rule(text: str) -> Rule:
    """Read a rule in any notation, such as `B3/S23`, `23/3`, `HighLife` or `B2-a/S12:T30,20`."""
    if len(text) > MAX_RULE_LENGTH:
        raise LifeError(f"A rule may be at most {MAX_RULE_LENGTH} characters long.")
    return _parse(_without_spaces(text))


@lru_cache(maxsize=256)  # a key and its rule take about 2 KB at most
def _parse(text: str) -> Rule:
    name, colon, suffix = text.partition(":")
    return Rule(_table(name), _edges(suffix) if colon else None)


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _name_key(name: str) -> str:
    return re.sub(r"[\s'’-]", "", name.lower()).replace("&", "and")


_CONWAYS_NAMES = ("LifeHistory", "Conway", "Conway's Life", "Game of Life", "Conway's Game of Life")
_NAMED = {
    _name_key(name): text
    for name, text in (PRESETS | dict.fromkeys(_CONWAYS_NAMES, PRESETS["Life"])).items()
}

_COUNTS = r"(?:\d(?:-?[aceijknqrtwyz]+)?)*+"
# A letter on either half tells which is which. With no letters, survival comes first.
_NOTATIONS = [
    re.compile(notation + "(?P<suffix>[vh]?)", re.ASCII)
    for notation in (
        rf"b(?P<birth>{_COUNTS})[/_]?s?(?P<survival>{_COUNTS})",
        rf"s(?P<survival>{_COUNTS})[/_]?b?(?P<birth>{_COUNTS})",
        rf"(?P<survival>{_COUNTS})/b?(?P<birth>{_COUNTS})",
        rf"(?P<birth>{_COUNTS})/s(?P<survival>{_COUNTS})",
    )
]
# By the length of a MAP code, the cells that make up an index into it, highest bit first.
# Golly reads a hexagonal neighbourhood from the bottom row up.
_MAP_CELLS = {
    86: (NW, N, NE, W, CENTRE, E, SW, S, SE),
    22: (S, SE, W, CENTRE, E, NW, N),
    6: (N, W, CENTRE, E, S),
}


def _table(name: str) -> bytes:
    if name[:3].upper() == "MAP":
        return _map_table(name[3:])
    spelling = _NAMED.get(_name_key(name), name).lower()
    for notation in _NOTATIONS:
        if match := notation.fullmatch(spelling):
            suffix = match["suffix"].upper()
            birth, survival = _shapes(match["birth"], suffix), _shapes(match["survival"], suffix)
            return bytes(
                shape_of(block, suffix) in (survival if block & CENTRE else birth)
                for block in BLOCKS
            )
    if re.fullmatch(r"[^/]*/[^/]*/[cg]?\d+[vh]?", spelling):
        raise LifeError(
            f"The rule {quoted(name)} has more than two states; only two are supported."
        )
    raise LifeError(
        f"{quoted(name)} is not a two-state rule that is known here. "
        "Write one like B3/S23: born with 3 neighbours, survives with 2 or 3."
    )


def _shapes(counts: str, suffix: str) -> set[Shape]:
    """What one half of a rule, such as `2-a3`, stands for."""
    most = COUNTED[suffix].bit_count()
    shapes: set[Shape] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", counts):
        count = int(digit)
        if count > most:
            raise LifeError(
                f"In this rule a cell has {most} neighbours, so it cannot count {count}."
            )
        if letters and suffix:
            raise LifeError(f"A rule that ends in {suffix} cannot have letters after its counts.")
        if unknown := set(letters) - LETTERS[count]:
            raise LifeError(f"There is no shape of neighbours called {count}{min(unknown)}.")
        chosen = set(letters) if letters and not minus else LETTERS[count] - set(letters)
        shapes.update((count, letter) for letter in chosen)
    return shapes


def _map_table(code: str) -> bytes:
    """The code lists a verdict for each state of the centre and the neighbours that count."""
    code = code.removesuffix("==")
    if len(code) not in _MAP_CELLS or not re.fullmatch(r"[A-Za-z0-9+/]+", code):
        raise LifeError("A MAP rule needs 86, 22 or 6 base64 characters after the word MAP.")
    verdicts = "".join(f"{byte:08b}" for byte in base64.b64decode(code + "=="))
    cells = _MAP_CELLS[len(code)][::-1]
    indexes = (sum(1 << i for i, cell in enumerate(cells) if block & cell) for block in BLOCKS)
    return bytes(int(verdicts[index]) for index in indexes)


def _spell(table: bytes, suffix: str) -> str:
    """The table in B/S form. It is a true spelling only if it reads back as the same table."""
    halves = []
    for centre in (0, CENTRE):
        blocks = (block for block in BLOCKS if block & CENTRE == centre and table[block])
        shapes = {shape_of(block, suffix) for block in blocks}
        halves.append("".join(_spell_count(count, shapes, suffix) for count in range(9)))
    return "B{}/S{}".format(*halves)


def _spell_count(count: int, shapes: set[Shape], suffix: str) -> str:
    chosen = {letter for letter in LETTERS[count] if (count, letter) in shapes}
    others = LETTERS[count] - chosen
    if not chosen:
        return ""
    if suffix or not others:
        return str(count)
    return str(count) + min("".join(sorted(chosen)), "-" + "".join(sorted(others)), key=len)


def _is_counts_only(spelling: str) -> bool:
    return re.fullmatch(r"B\d*/S\d*", spelling) is not None


_OTHER_TOPOLOGIES = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}


def _edges(suffix: str) -> Edges | None:
    kind = suffix[:1].upper()
    if match := re.fullmatch(r"[PT](\d{1,9})(?:,(\d{1,9}))?", suffix.upper()):
        width, height = int(match[1]), int(match[2] or match[1])
        if not width and not height:  # Golly's way to say endless in both directions
            return None
        if width and height:
            return Edges(width, height, wraps=kind == "T")
        board = "a board that is endless in one direction (a size of 0)"
    elif kind == "T" and re.search(r"\d[+-]\d", suffix):
        board = "a torus with shifted edges"
    else:
        board = _OTHER_TOPOLOGIES.get(kind, "an unknown kind of board")
    raise LifeError(
        f"The ending {quoted(':' + suffix)} asks for {board}, which is not supported. "
        "Use :P30,20 for a bounded board or :T30,20 for one that wraps around."
    )


CONWAY = parse_rule("Life")
