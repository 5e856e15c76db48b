import pytest

from webapp.life.analysis import identify
from webapp.life.budget import Budget

from .boards import CLASSICS, universe_of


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
