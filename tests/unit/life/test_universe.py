import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.life.budget import Budget
from webapp.life.errors import LifeError
from webapp.life.formats import write_rle
from webapp.life.limits import MAX_COORDINATE, MAX_GENERATION
from webapp.life.pattern import Pattern, bounds_of
from webapp.life.rules import CONWAY, parse_rule
from webapp.life.universe import Universe

from .boards import (
    CLASSICS,
    GLIDER,
    cells_of,
    finite_rules,
    infinite_rules,
    moved,
    naive_step,
    patterns,
    universe_of,
)

GUN = CLASSICS["Gosper glider gun"]
RULES = {
    "infinite": infinite_rules,
    "bounded": finite_rules(st.just(False)),
    "wrapped": finite_rules(st.just(True)),
}


def soup(side, rule=CONWAY):
    cells = np.argwhere(np.random.default_rng(side).random((side, side)) < 0.5) - side // 2
    return Universe.of(Pattern(cells, rule))


@pytest.mark.parametrize("edges", RULES)
@settings(max_examples=40)
@given(data=st.data())
def test_the_engine_agrees_with_naive_life(edges, data):
    pattern = data.draw(patterns(RULES[edges]))
    generations = data.draw(st.integers(0, 20 if edges == "infinite" else 4))
    expected = cells_of(pattern)
    for _ in range(generations):
        expected = naive_step(expected, pattern.rule)
    universe = Universe.of(pattern)
    assert universe.advance(generations)
    assert universe.pattern() == Pattern(list(expected), pattern.rule, generations)
    assert universe.population == len(expected)
    assert universe.bounds == (bounds_of(universe.pattern().cells) if expected else None)


@settings(max_examples=30)
@given(patterns(infinite_rules), st.integers(0, 200))
def test_a_jump_equals_its_single_steps(pattern, generations):
    jumper, walker = Universe.of(pattern), Universe.of(pattern)
    jumper.advance(generations)
    for _ in range(generations):
        walker.advance(1)
    assert jumper.pattern() == walker.pattern()


def test_a_jump_that_collects_garbage_equals_a_board_too_large_to_notice_its_edges():
    plane, board = soup(700), soup(700, parse_rule("Life:P1400"))
    assert plane.advance(600)
    assert board.advance(600)
    assert np.array_equal(plane.pattern().cells, board.pattern().cells)


@pytest.mark.parametrize(
    ("name", "generation", "population"),
    [
        ("R-pentomino", 1103, 116),
        ("Acorn", 5206, 633),
        ("Diehard", 129, 2),
        ("Diehard", 130, 0),
        ("Gosper glider gun", 30, 41),
        ("Gosper glider gun", 1000, 213),
        ("Gosper glider gun", 10**6, 166_713),
        ("Gosper glider gun", 10**9, 166_666_713),
    ],
)
def test_known_populations(name, generation, population):
    assert universe_of(CLASSICS[name], generations=generation).population == population


@pytest.mark.parametrize("generation", [1500, MAX_GENERATION])
def test_a_glider_travels_a_cell_every_four_generations(generation):
    pattern = universe_of("bo$2bo$3o!", generations=generation).pattern()
    assert cells_of(pattern) == moved(GLIDER, generation // 4, generation // 4)


def test_a_domino_under_seeds():
    assert write_rle(universe_of("2o!", "B2/S", 1).pattern()).endswith("\n2o2$2o!\n")


def test_b0_runs_for_real_on_a_torus():
    assert [universe_of("!", "B0/S:T4", n).population for n in range(3)] == [0, 16, 0]


@pytest.mark.parametrize(("edges", "population"), [("P5", 2), ("T5", 3)])
def test_a_blinker_at_the_edge(edges, population):
    assert universe_of("x = 5, y = 5\n$o$o$o!", f"Life:{edges}", 1).population == population


def test_a_finite_board_skips_whole_cycles():
    period = 4 * 7 * 9
    far, near = (universe_of("bo$2bo$3o!", "Life:T7,9", n) for n in (10**15, 10**15 % period))
    assert cells_of(far.pattern()) == cells_of(near.pattern())


def test_a_population_past_64_bits_is_exact():
    # Under Replicator one cell has 8 ** k descendants at a generation of k scattered binary ones.
    assert universe_of("o!", "Replicator", int("100" * 16, 2)).population == 8**16
    line = universe_of("o!", "B12345678/S012345678", 10**15)
    assert line.population == (2 * 10**15 + 1) ** 2
    assert line.bounds == (-(10**15), -(10**15), 2 * 10**15 + 1, 2 * 10**15 + 1)


@given(patterns(infinite_rules), st.integers(0, 9), st.integers(-9, 0), st.integers(-9, 0))
def test_a_view_marks_each_square_that_holds_a_cell(pattern, shift, column, row):
    picture = Universe.of(pattern).render(column << shift, row << shift, 40, 30, shift)
    squares = {((x >> shift) - column, (y >> shift) - row) for x, y in cells_of(pattern)}
    expected = {(x, y) for x, y in squares if 0 <= x < 40 and 0 <= y < 30}
    assert {(x, y) for y, x in np.argwhere(picture).tolist()} == expected


def test_a_view_beyond_all_reach_is_refused():
    with pytest.raises(LifeError, match="further out"):
        universe_of("o!").render(0, 0, 1, 1, 64)


_cells = st.sets(st.tuples(*[st.integers(-70, 70) | st.just(MAX_COORDINATE)] * 2))


@given(_cells, _cells, _cells)
def test_editing_adds_and_removes_cells(before, live, dead):
    universe = Universe.of(Pattern(list(before)))
    universe.edit(list(live), list(dead))
    assert cells_of(universe.pattern()) == (before | live) - dead


def test_a_leaf_is_never_taken_for_a_node_with_the_same_words():
    # Leaves whose top rows spell every small index, and then a tall stack of nodes.
    cells = {(32 * n + bit, 0) for n in range(1, 200) for bit in range(16) if 64 * n >> bit & 1}
    cells |= {(2**power, 2**power) for power in range(13, 51)}
    universe = Universe.of(Pattern(list(cells)))
    assert universe.population == len(cells)
    assert cells_of(universe.pattern()) == cells


def test_painting_off_a_finite_board_is_refused():
    with pytest.raises(LifeError, match="does not fit"):
        universe_of("!", "Life:P4").edit([(2, 0)], [])


def test_the_gun_at_a_billion_can_be_viewed_and_edited_but_not_listed():
    gun = universe_of(GUN, generations=10**9)
    assert gun.render(0, 0, 300, 300, 20).diagonal().sum() == gun.bounds.height // 2**20 + 1
    gun.edit([(-5, -5)], [(0, 4), (0, 5)])
    assert gun.population == 166_666_713 + 1 - 2
    assert gun.bounds[:2] == (-5, -5)
    with pytest.raises(LifeError, match="1,000,000 live cells"):
        gun.pattern()


def test_a_copy_goes_its_own_way():
    original = universe_of("bo$2bo$3o!")
    twin = original.copy()
    twin.advance(4)
    assert cells_of(original.pattern()) == GLIDER
    assert cells_of(twin.pattern()) == moved(GLIDER, 1, 1)


def test_universes_run_side_by_side():
    def run(_):
        universe = soup(100, parse_rule("HighLife"))
        universe.advance(500)
        return universe.pattern()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, range(3))) == [run(0)] * 3


def test_endless_play_stays_small():
    universe = soup(200)
    for _ in range(5000):
        universe.advance(1)
        assert universe.nbytes < 2**20


def test_an_outgrown_heap_is_freed():
    universe = soup(64)
    first_heap = weakref.ref(universe._simulation.tree.heap.words.base)
    universe.advance(1000)
    assert first_heap() is None


@pytest.mark.parametrize("rule", ["Seeds", "Seeds:T900"])
@pytest.mark.parametrize("reason", ["time", "cancelled"])
def test_a_stopped_jump_says_how_far_it_got(rule, reason):
    cancel = threading.Event()
    cancel.set()
    stopped, steady = soup(8, parse_rule(rule)), soup(8, parse_rule(rule))
    assert not stopped.advance(10**9, Budget(0) if reason == "time" else Budget(cancel=cancel))
    assert 0 < stopped.generation < 10**9
    steady.advance(stopped.generation)
    assert stopped.pattern() == steady.pattern()


def test_an_explosion_stops_at_the_memory_limit_with_its_cells_intact():
    stopped, steady = soup(8, parse_rule("Seeds")), soup(8, parse_rule("Seeds"))
    assert not stopped.advance(10**9, Budget(60, memory=2**17))
    steady.advance(stopped.generation)
    assert stopped.generation > 100
    assert stopped.pattern() == steady.pattern()


def test_cells_too_scattered_for_the_memory_limit_are_refused():
    with pytest.raises(LifeError, match="memory"):
        Universe.of(
            Pattern(np.random.default_rng(0).integers(10**9, size=(1000, 2))), Budget(memory=2**17)
        )


@pytest.mark.parametrize("generations", [-1, MAX_GENERATION])
def test_generations_out_of_range_are_refused(generations):
    with pytest.raises(LifeError, match="1,000,000,000,000,000"):
        universe_of("3o!", generations=1).advance(generations)


def test_the_r_pentominos_populations_peak_at_319():
    universe = universe_of(CLASSICS["R-pentomino"])
    counts = universe.populations(1103)
    assert (counts[0], max(counts), counts.index(319), counts[-1]) == (5, 319, 821, 116)
    assert universe.generation == 1103


@pytest.mark.parametrize("edges", RULES)
@settings(max_examples=10)
@given(data=st.data())
def test_populations_are_those_of_each_generation(edges, data):
    pattern = data.draw(patterns(RULES[edges]))
    counted, stepped, expected = Universe.of(pattern), Universe.of(pattern), [len(pattern.cells)]
    for _ in range(30):
        stepped.advance(1)
        expected.append(stepped.population)
    assert counted.populations(30) == expected
    assert counted.pattern() == stepped.pattern()


@pytest.mark.parametrize("edges", ["T9", "P9"])
@pytest.mark.parametrize("generations", range(7))
def test_growth_at_light_speed_meets_the_edge_on_time(edges, generations):
    rule, cells = parse_rule(f"B12/S:{edges}"), {(1, 0)}
    universe = Universe.of(Pattern(list(cells), rule))
    universe.advance(generations)
    for _ in range(generations):
        cells = naive_step(cells, rule)
    assert cells_of(universe.pattern()) == cells
