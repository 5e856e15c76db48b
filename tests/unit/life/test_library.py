"""Each classic does what its kind and its sentence say."""

import re

import pytest

from webapp.life.analysis import Cycle, identify
from webapp.life.library import LIBRARY

from .boards import cells_of, universe_of


def each(*kinds):
    shelf = [classic for classic in LIBRARY if classic.kind in kinds]
    return pytest.mark.parametrize("classic", shelf, ids=lambda classic: classic.name)


def number_in(classic):
    return int(re.search(r"\d[\d,]*", classic.description)[0].replace(",", ""))


def test_names_are_distinct_and_every_kind_is_tested():
    assert len({classic.name for classic in LIBRARY}) == len(LIBRARY)
    kinds = {classic.kind for classic in LIBRARY}
    assert kinds == {"still life", "oscillator", "spaceship", "methuselah", "gun"}


@each("still life")
def test_still_lifes(classic):
    assert identify(universe_of(classic.rle)) == Cycle(1, (0, 0), since=None)


@each("oscillator", "spaceship")
def test_periods(classic):
    fate = identify(universe_of(classic.rle))
    assert (fate.period, fate.since) == (number_in(classic), None)
    assert any(fate.move) == (classic.kind == "spaceship")


@each("methuselah")
def test_lifespans(classic):
    """Once only blinkers, still lifes and gliders remain, the population stays the same."""
    universe = universe_of(classic.rle, generations=number_in(classic) - 1)
    populations = []
    for _ in range(30):
        populations.append(universe.population)
        universe.advance(1)
    assert populations[0] != populations[1]
    assert len(set(populations[1:])) == 1


@each("gun")
def test_guns_come_back_with_one_more_glider(classic):
    before, after = (universe_of(classic.rle, generations=n * number_in(classic)) for n in (1, 2))
    assert cells_of(before.pattern()) < cells_of(after.pattern())
    assert after.population == before.population + 5
