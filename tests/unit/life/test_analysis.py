from itertools import product
from random import Random

import pytest

from webapp.life.analysis import Cycle, identify
from webapp.life.budget import Budget
from webapp.life.pattern import Pattern
from webapp.life.rules import parse_rule
from webapp.life.universe import Universe

from .boards import CLASSICS, naive_step, universe_of


@pytest.mark.parametrize(
    ("rle", "rule", "fate"),
    [
        ("2o$2o!", None, "still life"),
        ("2o$o!", None, "still life, from generation 1"),
        ("bo$2bo$3o!", None, "spaceship, period 4, moves (1, 1)"),
        ("bo2bo$o$o3bo$4o!", None, "spaceship, period 4, moves (-2, 0)"),
        (CLASSICS["Pulsar"], None, "oscillator, period 3"),
        (CLASSICS["Pentadecathlon"], None, "oscillator, period 15"),
        ("10o!", None, "oscillator, period 15, from generation 2"),
        (CLASSICS["Diehard"], None, "dies at 130"),
        ("!", None, "nothing is alive"),
        (CLASSICS["Gosper glider gun"], None, "no repeat within 200 generations"),
        ("!", "B0/S:T4", "oscillator, period 2"),
        ("x = 8, y = 8\n5$6bo$7bo$5b3o!", "Life:T8", "spaceship, period 4, moves (1, 1)"),
        ("bo$bo3b3o$bo!", "Life:T10,7", "same shape, period 1, shifted (-5, 0) around the board"),
        ("bo$2bo$3o!", "Life:P9", "still life, from generation 15"),
    ],
)
def test_fates(rle, rule, fate):
    assert str(identify(universe_of(rle, rule), Budget(60), 200)) == fate


def test_the_limit_is_exact():
    pentadecathlon = universe_of(CLASSICS["Pentadecathlon"])
    assert str(identify(pentadecathlon, Budget(60), 14)) == "no repeat within 14 generations"
    assert str(identify(pentadecathlon, Budget(60), 15)) == "oscillator, period 15"


def test_generations_are_those_of_the_board_which_is_left_alone():
    diehard = universe_of(CLASSICS["Diehard"], generations=100)
    before = diehard.pattern()
    assert str(identify(diehard, Budget(60), 200)) == "dies at 130"
    assert diehard.pattern() == before


def test_out_of_time_it_claims_only_what_it_has_checked():
    assert str(identify(universe_of("3o!"), Budget(0), 200)) == "no repeat within 0 generations"


def test_a_vast_pattern_is_cleared_only_until_two_generations_look_alike():
    gun = universe_of(CLASSICS["Gosper glider gun"], generations=10**9)
    assert str(identify(gun, Budget(60), 64)) == "no repeat within 8 generations"


@pytest.mark.parametrize("generations", [130, 131, 10**15])
def test_a_board_that_has_died_says_when(generations):
    now, origin = (universe_of(CLASSICS["Diehard"], generations=n) for n in (generations, 0))
    assert str(identify(now, Budget(60), origin=origin)) == "died at 130"
    assert str(identify(now, Budget(60), origin=now)) == "nothing is alive"


def slid(cells, move, edges):
    return frozenset(((x + move[0]) % edges.width, (y + move[1]) % edges.height) for x, y in cells)


def test_a_torus_gets_the_least_period_that_brute_force_finds():
    random, moving = Random(0), 0
    for _ in range(400):
        name = random.choice(["Life", "HighLife", "Seeds", "B2-a/S12", "B0134/S2"])
        rule = parse_rule(f"{name}:T{random.randint(2, 6)},{random.randint(2, 5)}")
        edges = rule.edges
        moves = list(product(range(edges.width), range(edges.height)))
        cells = {(edges.left + x, edges.top + y) for x, y in moves if random.random() < 0.4}
        fate = identify(Universe.of(Pattern(list(cells), rule)), Budget(60))

        history, seen = [], {}
        while slid(cells, (0, 0), edges) not in seen:
            seen |= {slid(cells, move, edges): len(history) for move in moves}
            history.append(cells)
            cells = naive_step(cells, rule)
        since = seen[slid(cells, (0, 0), edges)]
        if isinstance(fate, Cycle):
            assert (fate.period, fate.since or 0) == (len(history) - since, since)
            assert slid(history[since], fate.move, edges) == slid(cells, (0, 0), edges)
            moving += any(fate.move)
        else:
            assert (cells, fate.generation or 0) == (set(), since)
    assert moving > 20
