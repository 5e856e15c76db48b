from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.lessons.life_in_place.algorithm import step_in_place, step_with_two_boards
from webapp.lessons.life_in_place.lesson import LifeInPlace
from webapp.lessons.life_infinite.algorithm import (
    conway,
    evolve,
    evolve_as_set,
    map_grid,
    pad_grid,
    rule_from,
    trim_grid,
)
from webapp.lessons.life_infinite.lesson import LifeAsSet, LifeInfinite
from webapp.life.pattern import Pattern
from webapp.life.rules import CONWAY, Edges, Rule
from webapp.life.universe import Universe

boards = st.integers(1, 8).flatmap(
    lambda width: st.lists(
        st.lists(st.integers(0, 1), min_size=width, max_size=width), min_size=1, max_size=8
    )
)
tables = st.integers(0, 2**32).map(lambda seed: np.random.default_rng(seed).integers(0, 2, 511))


def evolve_as_grid(board, rule, times):
    return evolve(board, rule, times, pad_grid, map_grid, trim_grid)


each_storage = pytest.mark.parametrize("evolve", [evolve_as_grid, evolve_as_set])


def live(board, origin=(0, 0)):
    return {(x + origin[0], y + origin[1]) for y, x in np.argwhere(board).tolist()}


def next_by_sets(cells):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in around)
    return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in cells)}


def next_by_engine(cells, rule, generations):
    universe = Universe.of(Pattern(np.array(sorted(cells), np.int64).reshape(-1, 2), rule, 0))
    universe.advance(generations)
    return set(map(tuple, universe.pattern().cells.tolist()))


@pytest.mark.parametrize("step", [step_in_place, step_with_two_boards])
@given(boards)
def test_a_board_with_edges_agrees_with_sets_and_with_the_engine(step, board):
    on_board = live(np.ones_like(board))
    expected = next_by_sets(live(board)) & on_board
    edges = Edges(len(board[0]), len(board), wraps=False)
    corner = edges.left, edges.top
    by_engine = next_by_engine(live(board, corner), CONWAY.with_edges(edges), 1)
    step(board)
    assert live(board) == expected
    assert live(board, corner) == by_engine


@each_storage
@given(boards, st.integers(1, 6))
def test_the_infinite_board_agrees_with_sets_and_is_trimmed(evolve, board, generations):
    expected = live(board)
    for _ in range(generations):
        expected = next_by_sets(expected)
    result, origin = evolve(board, conway, generations)
    assert live(result, origin) == expected
    sides = (
        (result[0], result[-1], [r[0] for r in result], [r[-1] for r in result]) if result else ()
    )
    assert all(map(any, sides))


@each_storage
@given(boards, tables, st.integers(1, 5))
def test_the_engine_agrees_with_the_lesson_on_any_rule(evolve, board, table, generations):
    table = [0, *table.tolist()]
    expected = live(*evolve(board, rule_from("".join(map(str, table))), generations))
    assert next_by_engine(live(board), Rule(bytes(table)), generations) == expected


def test_the_bits_after_pass_one():
    run = LifeInPlace({"board": "010 / 001 / 111 / 000"})
    assert run.replay[12]["board"] == [[0, 1, 0], [2, 0, 3], [1, 3, 3], [0, 2, 0]]


def test_both_ways_of_storing_a_board_run_one_top_level():
    def top_level(lesson):
        pieces = lesson({"board": "111"}).listing.source.split("\n\n")
        return [piece for piece in pieces if piece.startswith("def evolve(")]

    assert len(top_level(LifeInfinite)) == 1
    assert top_level(LifeInfinite) == top_level(LifeAsSet)


def test_a_set_visits_the_same_cells_however_far_apart_they_are():
    for gap in 3, 28:
        assert len(LifeAsSet({"board": f"1{'0' * gap}1"}).replay.numbers["skip"]) == 18
