"""The introduction's challenges accept every right answer, and no other."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.life.budget import Budget, OverBudgetError
from webapp.life.intro import examples
from webapp.life.intro.boards import shape_of
from webapp.life.intro.challenges import CHALLENGES, glider_shapes

GLIDER = "$bbo$bbbo$booo"
ANSWERS = [
    ("still", "boo$obbo$boo", "solved"),
    ("still", "oo$oo$$$bbbbbo$bbbbobo$bbbbbo", "solved"),
    ("still", "oo$o", "late"),
    ("still", "ooo", "miss"),
    ("blink", "booo$ooo", "solved"),
    ("blink", "oo$oo$bboo$bboo", "solved"),
    ("blink", "ooo$bo", "late"),
    ("blink", "oo$oo", "miss"),
    ("blink", GLIDER, "miss"),
    ("vanish", "bbbbbo$bbbbo$bbbo$bbo$bo$o", "solved"),
    ("vanish", "o$bo$bbo$bbbo$bbbbo$$o", "solved"),
    ("vanish", "o$bo$bbo", "miss"),
    ("vanish", "o$bo$bbo$bbbo$bbbbo$bbbbbo$bbbbbbo", "miss"),
    ("travel", "ooo$o$bo", "solved"),
    ("travel", "bobbo$o$obbbo$oooo", "solved"),
    ("travel", GLIDER + "$$$bbbbbbo", "late"),
    ("travel", GLIDER + "$$oo$oo", "miss"),
    ("travel", "ooo", "miss"),
    ("crash", GLIDER + "$$$bbbbooo$bbbbbbo$bbbbbo", "solved"),
    ("crash", GLIDER + "$bbbbbbbo$bbbbbbo$bbbbbbooo", "solved"),
    ("crash", GLIDER + "$$$bbbbbooo$bbbbbo$bbbbbbo", "miss"),
    ("crash", GLIDER + "$$$bbbbbbbbo$bbbbbbbbbo$bbbbbbbooo", "no-crash"),
    ("crash", "bobbo$bbobbo$oooooo", "too-close"),
    ("crash", "oo$oo", "not-gliders"),
    ("crash", "oo$oo$$$obobobobo$$$o", "not-gliders"),
    ("crash", "bobbbbbboo$bbobbbbboo$ooo$$$bbbooo$bbbo$bbbbo", "not-gliders"),
    ("last", "bo$ooo$o", "solved"),
    ("last", "bo$boo$oo", "solved"),
    ("last", "oo$obo$bo", "miss"),
    ("last", GLIDER, "miss"),
    ("last", "ooooo", "miss"),
    ("last", "ooo$obo$obo", "not-five"),
    *[(name, challenge.answer, "solved") for name, challenge in CHALLENGES.items()],
    *[(name, "", "empty") for name in CHALLENGES],
]


@pytest.mark.parametrize(("name", "cells", "verdict"), ANSWERS)
def test_a_challenge_is_marked_by_what_the_pattern_does(name, cells, verdict):
    challenge = CHALLENGES[name]
    assert challenge.mark(challenge.read(cells))[0] == verdict


def step(live):
    around = [(r, c) for r, c in product((-1, 0, 1), repeat=2) if r or c]
    counts = Counter((row + r, col + c) for row, col in live for r, c in around)
    return {
        place for place, count in counts.items() if count == 3 or (count == 2 and place in live)
    }


@settings(max_examples=60)
@given(st.frozensets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_verdicts_and_generations_agree_with_a_plain_simulation(live):
    truth = [live]
    for _ in range(100):
        truth.append(step(truth[-1]))
    assert examples.next_generation(live) == truth[1]
    expected = {
        "still": truth[1] == live,
        "blink": truth[1] != live and live in truth[2:],
        "vanish": bool(truth[2]) and not truth[3],
    }
    for name, is_right in expected.items():
        verdict, run = CHALLENGES[name].mark(live)
        assert (verdict == "solved") == is_right
        assert run.generations[:101] == truth[: len(run.generations)]


def test_a_glider_is_known_in_every_phase_and_direction():
    assert len(glider_shapes()) == 16
    assert {CHALLENGES["travel"].mark(shape)[0] for shape in glider_shapes()} == {"solved"}


def test_running_out_of_time_gives_no_verdict():
    with pytest.raises(OverBudgetError):
        CHALLENGES["last"].mark(shape_of("boo$oo$bo"), Budget(0))
