"""What frames tell of a run: leaving spaceships, settling, density and the rule. And selecting."""

import base64
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from tests.unit.life.boards import CLASSICS
from webapp.life import loader
from webapp.life.budget import NO_DEADLINE
from webapp.life.formats import read_pattern
from webapp.life.limits import MAX_COORDINATE
from webapp.life.pattern import Pattern
from webapp.life.rules import parse_rule
from webapp.life.sandbox.selection import MAX_SELECTED
from webapp.life.sandbox.settling import settled
from webapp.life.sandbox.ships import separate
from webapp.life.sandbox.words import in_words
from webapp.life.universe import Universe


@pytest.fixture
def ask(client):
    loader.require()

    def ask(action, **question):
        screen = {"columns": 600, "rows": 400}
        return client.post(f"/life/do/{action}", json=screen | question).get_json(force=True)

    return ask


def universe_at(rle, gen=0, rule="Life"):
    universe = Universe.of(read_pattern(rle, parse_rule(rule)))
    universe.advance(gen)
    return universe


def said_of(universe):
    return settled(universe, separate(universe), NO_DEADLINE)


def test_the_r_pentomino_leaves_six_gliders_and_a_body_of_109_by_51(ask):
    (frame,) = ask("frames", rle=CLASSICS["R-pentomino"], gen=1104)["frames"]
    headings = Counter(tuple(ship[2:]) for ship in frame["ships"])
    assert sorted(headings.values()) == [1, 2, 3]
    assert frame["body"][2:] == [109, 51]


@pytest.mark.parametrize("rle", [CLASSICS["Glider"], "bo$2bo$3o8$20b2o$20b2o!"])
def test_a_lone_glider_or_one_still_coming_is_not_left_behind(ask, rle):
    (frame,) = ask("frames", rle=rle)["frames"]
    assert (frame["body"], frame["ships"]) == (None, [])


@pytest.mark.parametrize(
    ("name", "gen", "rule", "sentence"),
    [
        ("Block", 0, "Life", "nothing will change."),
        ("Pentadecathlon", 3, "Life:P30", "it repeats every 15 generations."),
        ("Glider", 1, "HighLife", "one glider flies on for ever."),
        ("Glider", 0, "Life:T5", "it repeats every 20 generations."),
        ("Heavyweight spaceship", 1, "Life", "one spaceship flies on for ever."),
        (
            "R-pentomino",
            1103,
            "Life",
            "6 gliders fly away, and the rest repeats every 2 generations.",
        ),
        ("R-pentomino", 1102, "Life", None),
        ("Gosper glider gun", 300, "Life", None),
        ("Diehard", 129, "Life", None),
        ("Diehard", 130, "Life", None),
        ("Glider", 0, "Life:P200", None),
    ],
)
def test_settled(name, gen, rule, sentence):
    said = said_of(universe_at(CLASSICS[name], gen, rule))
    assert said == (f"Settled: {sentence}" if sentence else "")


def test_spaceships_said_to_have_settled_never_collide():
    dice, outcomes = random.Random(5), Counter()
    names = ["Glider", "Glider", "Lightweight spaceship", "Heavyweight spaceship", "Block"]
    for _ in range(400):
        parts = [
            read_pattern(CLASSICS[name]).cells[:, :: dice.choice([1, -1])]
            * dice.choices([1, -1], k=2)
            + dice.choices(range(40), k=2)
            for name in dice.choices(names, k=3)
        ]
        universe = Universe.of(Pattern(np.concatenate(parts)))
        is_said = bool(said_of(universe))
        populations = universe.populations(400)
        is_steady = populations[4:] == populations[:-4]
        assert is_steady or not is_said
        outcomes[is_said, is_steady] += 1
    assert min(outcomes[True, True], outcomes[False, False]) > 30


def test_a_glider_flies_on_past_the_furthest_cell_that_can_be_drawn(ask):
    rle = f"#CXRLE Pos={MAX_COORDINATE - 2},0\n{CLASSICS['Glider']}"
    assert ask("frames", rle=rle, gen=40)["frames"][0]["population"] == "5"


def test_a_zoomed_out_frame_shades_each_block_by_its_count(ask):
    live = np.random.default_rng(1).random((512, 512)) < np.linspace(0, 0.8, 512)
    live[0, 0] = True
    rle = "$".join("".join(row) for row in np.where(live, "o", "b")) + "!"
    (frame,) = ask("frames", rle=rle, columns=128, rows=128)["frames"]
    low, high = (
        np.unpackbits(np.frombuffer(base64.b64decode(bits), np.uint8)).reshape(128, 128)
        for bits in frame["shades"]
    )
    counts = live.reshape(128, 4, 128, 4).sum(axis=(1, 3))
    assert (low + 2 * high == np.digitize(counts, [3, 6, 9])).all()


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            "Life:T9",
            "John Conway’s rule: a cell is born with 3 live neighbours, survives with 2 or",
        ),
        ("B368/S245", "not Conway’s: a cell is born with 3, 6 or 8 live neighbours, survives"),
        ("B1/S", "born with 1 live neighbour, and every live cell dies."),
        ("B/S12", "survives with 1 or 2 live neighbours, and none is born."),
        ("B2-a/S12", "it matters which"),
    ],
)
def test_the_rule_in_words(rule, words):
    assert words in in_words(parse_rule(rule))


def test_a_box_selects_exactly_the_cells_in_it(ask):
    dice = random.Random(2)
    cells = {*dice.sample(list(product(range(-9, 9), repeat=2)), 90), (9000, 9000)}
    board = {"rle": "", "edit": ["0 live " + " ".join(f"{x},{y}" for x, y in cells)]}
    for side in 2, 5, 11, 8000, 10**9:
        left, top = dice.choices(range(-9, 0), k=2)
        reply = ask("select", **board, box=[left, top, side, side])
        found = read_pattern(reply["rle"]).cells + reply["corner"]
        inside = {(x, y) for x, y in cells if 0 <= x - left < side and 0 <= y - top < side}
        assert set(map(tuple, found.tolist())) == inside


def test_a_tap_selects_one_shape_even_among_millions_of_cells(ask):
    assert ask("select", rle="3o3b2o$6b2o!", box=[5, 1, 1, 1]) == {
        "rle": "2o$2o!",
        "corner": [6, 0],
    }
    assert ask("select", rle="3o!", box=[4, 0, 1, 1])["rle"] == "!"
    gun = {"rle": CLASSICS["Gosper glider gun"], "gen": 3 * 10**8}
    assert ask("select", **gun, box=[0, 4, 1, 1])["rle"] == "2o$2o!"


def test_the_limit_of_a_selection(ask):
    board = {"rle": f"{MAX_SELECTED + 1}o!"}
    assert ask("select", **board, box=[0, 0, MAX_SELECTED, 1])["rle"] == f"{MAX_SELECTED}o!"
    assert "at most 50,000" in ask("select", **board, box=[0, 0, 10**6, 1])["errors"]["rle"]
