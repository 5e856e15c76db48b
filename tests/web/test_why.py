"""Why it works: each method's invariant is true at every step, and its phrases light something."""

import re
from itertools import product
from random import Random

import pytest

from tests.web.lessons import METHODS, each_mistake, inputs_of
from tests.web.pages import fetch, words
from webapp.figures.render import inline
from webapp.lessons.lesson import Lesson
from webapp.lessons.life_in_place.lesson import LifeInPlace, TwoBoards
from webapp.lessons.life_infinite.lesson import LifeAsSet, LifeInfinite

each_proved = pytest.mark.parametrize(
    "lesson",
    [method for method in METHODS if method.holds is not Lesson.holds],
    ids=lambda method: f"{method.path} {method.method}",
)


def steps_of(run):
    return (run.replay[number] for number in range(run.last + 1))


@each_proved
def test_the_invariant_holds_at_every_step(lesson):
    random, examples = Random(lesson.path), inputs_of(lesson)
    for typed in examples + [examples[0] | lesson.random_input(random) for _ in range(25)]:
        run = lesson(typed)
        assert [step.number for step in steps_of(run) if not run.holds(step)] == [], typed


@each_mistake
def test_a_classic_mistake_breaks_the_invariant(lesson, number, mistake):
    method = lesson.methods[mistake.exposed_by.get("method", lesson.method)]
    if method.holds is Lesson.holds:
        pytest.skip("it states no invariant")
    run = method(mistake.exposed_by, mistake.edits)
    assert not all(map(run.holds, steps_of(run)))


@each_proved
def test_the_explanation_is_whole_and_each_phrase_lights_something(client, lesson):
    typed = inputs_of(lesson)[0]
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
