"""Why it works: each method's invariant is true at every step, and its phrases light something."""

import re
from itertools import product
from random import Random

import pytest

from tests.web.lessons import METHODS, PARTIAL, each_method, each_mistake, inputs_of
from tests.web.pages import fetch, words
from webapp.figures.render import inline
from webapp.lessons.life_in_place.lesson import LifeInPlace, TwoBoards
from webapp.lessons.life_infinite.lesson import LifeAsSet, LifeInfinite


def steps_of(run):
    return (run.replay[number] for number in range(run.last + 1))


@each_method
def test_the_invariant_holds_at_every_step(lesson):
    random, examples = Random(lesson.path), inputs_of(lesson)
    for typed in examples + [examples[0] | lesson.random_input(random) for _ in range(25)]:
        run = lesson(typed)
        assert [step.number for step in steps_of(run) if not run.holds(step)] == [], typed


@each_mistake
def test_a_classic_mistake_breaks_the_invariant(lesson, number, mistake):
    method = lesson.methods[mistake.exposed_by.get("method", lesson.method)]
    run = method(mistake.exposed_by, mistake.edits)
    assert not all(map(run.holds, steps_of(run)))


@each_method
def test_the_explanation_is_whole_and_each_phrase_lights_something(client, lesson):
    typed = next(each for each in inputs_of(lesson) if lesson(each).last)
    prose, run = fetch(client, lesson.path, **typed).find(class_="prose"), lesson(typed)
    assert len(prose("h2")) == 5
    assert not re.search(r"\. [A-Z]", words(prose.select_one(".why-invariant p")))
    assert prose.select(".why-try_this details > p")
    assert not prose.select("details[open]")
    assert prose.select(".why-invariant [data-points]")
    drawn = "".join(inline(figure) for step in steps_of(run) for figure in run.figures(step))
    for phrase in prose.select("[data-points]"):
        assert any(f'data-name="{name}"' in drawn for name in phrase["data-points"].split()), phrase


@pytest.mark.parametrize(
    ("lesson", "name", "marks"),
    [
        (LifeInPlace, "shifted", ["shift"]),
        (TwoBoards, "decided", ["decide"]),
        (TwoBoards, "copied", ["copy"]),
        (LifeInfinite, "mapped", ["map"]),
        (LifeAsSet, "mapped", ["add", "skip"]),
    ],
)
def test_the_part_drawn_as_done_is_the_cells_visited(lesson, name, marks):
    run, visited = lesson({"board": "1000001/0110000/0000001"}), set()
    for step in steps_of(run):
        visited |= {(step["row"], step["col"])} if step.mark in marks else set()
        regions = [each for f in run.figures(step) for each in f.regions if each.name == name]
        spans = [map(range, each.first, (end + 1 for end in each.last)) for each in regions]
        assert sorted(place for span in spans for place in product(*span)) == sorted(visited)


AWKWARD = [{"items": "a a b a b b", "k": k} for k in ("0", "1", "-2", "3", "10")]
AWKWARD += [{"items": "", "k": "1"}, {"items": "a", "k": "1"}, {"items": "a b", "k": "1"}]
AWKWARD += [{"rows": rows} for rows in ("7", "ab/ab", "aabbc/abcab/ccaba/babca/abcab")]
AWKWARD += [{"board": board} for board in ("0", "1", "1/1/1", "0000/0110/0100")]
AWKWARD += [
    {"board": "011/110/010", "rule": rule, "generations": "3"}
    for rule in ("B3/S23", "B1/S", "B2-a/S12", "B2/S34H")
]


@pytest.mark.parametrize("typed", AWKWARD, ids=str)
def test_the_invariant_and_the_round_on_awkward_input(client, typed):
    for lesson in (each for each in METHODS if typed.keys() <= each.fields().keys()):
        run = lesson(typed)
        assert all(map(run.holds, steps_of(run))), lesson
        query = typed | {"method": lesson.method, "predict": "round", "from": 0, "frames": 16}
        assert client.get(lesson.path, query_string=query, headers=PARTIAL).status_code == 200
        fetch(client, f"{lesson.path}/worksheet", **query)
