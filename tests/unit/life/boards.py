"""Boards as sets of cells, and the slowest, plainest Life there is to hold the engine to."""

from itertools import product

from hypothesis import strategies as st

from webapp.life.formats import read_pattern
from webapp.life.library import LIBRARY
from webapp.life.pattern import Pattern
from webapp.life.rules import CONWAY, Edges, Rule, parse_rule
from webapp.life.universe import Universe

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
CLASSICS = {classic.name: classic.rle for classic in LIBRARY}


_EITHER = st.booleans()


def cells_of(pattern):
    return set(map(tuple, pattern.cells.tolist()))


def read_cells(data, rule=None):
    return cells_of(read_pattern(data, rule and parse_rule(rule)))


def moved(cells, right, down):
    return {(x + right, y + down) for x, y in cells}


def universe_of(rle, rule=None, generations=0):
    universe = Universe.of(read_pattern(rle, rule and parse_rule(rule)))
    assert universe.advance(generations)
    return universe


def naive_step(cells, rule):
    edges, around = rule.edges, list(product((-1, 0, 1), repeat=2))

    def is_live(x, y):
        if edges and edges.wraps:
            x = (x - edges.left) % edges.width + edges.left
            y = (y - edges.top) % edges.height + edges.top
        return (x, y) in cells

    def block(x, y):
        return sum(is_live(x + dx, y + dy) << 8 - i for i, (dy, dx) in enumerate(around))

    if edges:
        places = moved(product(range(edges.width), range(edges.height)), edges.left, edges.top)
    else:
        places = {(x + dx, y + dy) for x, y in cells for dx, dy in around}
    return {place for place in places if rule.table[block(*place)]}


def _counting_table(birth, survival):
    return bytes(
        (block & ~16).bit_count() in (survival if block & 16 else birth) for block in range(512)
    )


# One of each kind that the kernel treats differently.
_counts = st.sets(st.integers(0, 8))
tables = st.one_of(
    st.just(CONWAY.table),
    st.builds(_counting_table, _counts, _counts),
    st.randoms(use_true_random=True).map(lambda r: bytes(r.choices((0, 1), k=512))),
)
infinite_rules = tables.map(lambda table: Rule(b"\0" + table[1:]))


def finite_rules(wraps=_EITHER):
    sides = st.integers(1, 6) | st.sampled_from([31, 32, 33, 63, 64, 65])
    return st.builds(Rule, tables, st.builds(Edges, sides, sides, wraps))


@st.composite
def patterns(draw, rules, reach=100):
    """A patch of soup anywhere within reach, or soup all over a finite board."""
    rule, random = draw(rules), draw(st.randoms(use_true_random=True))
    if edges := rule.edges:
        left, top, width, height = edges.left, edges.top, edges.width, edges.height
    else:
        left, top = draw(st.integers(-reach, reach)), draw(st.integers(-reach, reach))
        width, height = draw(st.integers(0, 14)), draw(st.integers(1, 14))
    cells = [cell for cell in product(range(width), range(height)) if random.random() < 0.4]
    return Pattern(list(moved(cells, left, top)), rule)
