"""The boards that show the rules. They read the rule's table, so they work without the engine."""

from itertools import product

from ..fate import fate
from ..neighbourhoods import CENTRE
from ..rules import CONWAY
from .boards import Board, Place, Shape

MIDDLE = 1, 1
RULES = {
    "lonely": Board(3, "o$bo"),
    "happy": Board(3, "bo$bo$bbo"),
    "crowded": Board(3, "obo$boo$o"),
    "born": Board(3, "bo$o$bbo"),
}
TOGETHER = Board(5, "$$booo")

_AROUND = list(product((-1, 0, 1), repeat=2))


def _block(live: Shape, place: Place) -> int:
    block = 0
    for down, across in _AROUND:
        block = block << 1 | ((place[0] + down, place[1] + across) in live)
    return block


def lives(live: Shape, place: Place) -> bool:
    return bool(CONWAY.table[_block(live, place)])


def explain(live: Shape, place: Place) -> str:
    neighbours = (_block(live, place) & ~CENTRE).bit_count()
    return fate(place in live, neighbours, lives(live, place))


def next_generation(live: Shape) -> Shape:
    near = {(row + down, col + across) for row, col in live for down, across in _AROUND}
    return frozenset(place for place in near if lives(live, place))
