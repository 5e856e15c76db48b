"""What must hold for every lesson. A new lesson is covered by being in the registry."""

import re
from contextlib import redirect_stdout
from io import StringIO
from itertools import product
from random import Random

import pytest

from tests.web.pages import fetch, marked, words
from webapp.lessons.registry import LESSONS
from webapp.lessons.runs import run_lesson
from webapp.lessons.teaching import Hunt, another_like, is_right, question_before

PARTIAL = {"HX-Request-Type": "partial"}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
each_mistake = pytest.mark.parametrize(
    ("lesson", "number", "mistake"),
    [pytest.param(s, n, m, id=m.name) for s in LESSONS for n, m in enumerate(s.mistakes, 1)],
)


def inputs_of(lesson):
    typed = [*lesson.examples.values(), lesson.random_input(Random(1))]
    methods = [{"method": method} for method in lesson.methods] or [{}]
    return [example | method for example, method in product(typed, methods)]


def run_listing(page):
    with redirect_stdout(StringIO()) as printed:
        exec(marked(page, "listing").get_text(), {})
    return printed.getvalue().strip()


def wrong_answer(question):
    if question.choices:
        return [next(choice for choice in question.choices if choice not in question.answer)]
    return ["999", *question.answer[1:]]


@each_lesson
def test_the_displayed_listing_runs_and_prints_the_answer(client, lesson):
    assert 3 <= len(lesson.examples) <= 4
    for typed in inputs_of(lesson):
        printed = run_listing(fetch(client, lesson.path, **typed))
        assert printed == repr(run_lesson(lesson, typed).trace.returned)


@each_lesson
@pytest.mark.parametrize("mode", [{}, {"predict": 1}, {"compare": 1}], ids=str)
def test_every_step_draws_with_a_sentence(client, lesson, mode):
    for typed in inputs_of(lesson):
        for first in range(0, run_lesson(lesson, typed).last + 1, 16):
            query = typed | mode | {"step": first, "frames": 16}
            reply = client.get(lesson.path, query_string=query, headers=PARTIAL)
            assert reply.status_code == 200
            assert reply.text.count('"narration"') == reply.text.count("<!--frame-->") + 1
            assert not re.search(r"\w\.[A-Z][a-z]", reply.text), "two sentences run together"


@each_lesson
def test_the_step_clamps_and_the_json_counts_the_same_steps(client, lesson):
    typed = inputs_of(lesson)[-1]
    steps = client.get(f"{lesson.path}.json", query_string=typed).json["steps"]
    for asked, shown in ("end", steps), (10**6, steps), (-3, 0), (1, 1):
        page = fetch(client, lesson.path, step=asked, **typed)
        assert words(marked(page, "step")) == str(shown)
        assert bool(marked(page, "result")) == (shown == steps)


@each_lesson
def test_every_true_answer_is_accepted_and_a_wrong_one_is_not(client, lesson):
    asked = 0
    for typed in inputs_of(lesson):
        run = run_lesson(lesson, typed)
        questions = {n: q for n in range(run.last + 1) if (q := question_before(run, n))}
        for question in questions.values():
            assert is_right(question, list(reversed(question.answer)))
            assert not is_right(question, wrong_answer(question))
        # Through the page, one question of each kind.
        for step, question in {q.mark: (n, q) for n, q in questions.items()}.values():
            before = fetch(client, lesson.path, predict=1, step=step - 1, **typed)
            offered = {control.get("value") for control in before.select("[name=answer]")}
            assert offered == {None} or offered > set(question.answer) or len(offered) == 2
            for answer, verdict in (question.answer, "right"), (wrong_answer(question), "wrong"):
                page = fetch(
                    client, lesson.path, predict=1, step=step, asked=1, answer=answer, **typed
                )
                assert verdict in page.find(class_="verdict")["class"]
            asked += 1
    assert asked


@each_lesson
def test_another_like_this_is_new_valid_and_repeatable(lesson):
    typed = inputs_of(lesson)[0]
    another = another_like(lesson, typed)
    assert typed != another == another_like(lesson, typed)
    assert run_lesson(lesson, another).last > 1


@each_lesson
def test_a_worksheet_has_a_key_after_it(client, lesson):
    for typed in inputs_of(lesson):
        sheet, key = fetch(client, f"{lesson.path}/worksheet", **typed).select(".sheet")
        assert words(key).startswith("Answer key")
        assert "Name" in words(sheet)


@each_mistake
def test_a_mistake_hides_on_its_opening_and_shows_on_its_hint(client, lesson, number, mistake):
    assert not Hunt.of(lesson, mistake, mistake.opening).exposed
    assert not fetch(client, lesson.path, bug=number).select(".differ")

    hunt = Hunt.of(lesson, mistake, mistake.exposed_by)
    assert hunt.exposed
    for step in range(hunt.parting.wrong + 2):
        page = fetch(client, lesson.path, bug=number, step=step, **mistake.exposed_by)
        assert bool(page.select(".faulty")) == (step > hunt.parting.wrong)
    assert run_listing(page) == repr(hunt.wrong.trace.returned) != repr(hunt.right.trace.returned)


JUNK = ["", " ", "1", "2", "0", "-1", "end", "9" * 30, "²", "\0", "é", "<b>", "[[", "aab", "ba"]
JUNK += ["1 2 3", "1 1 2", "1 2; 3 4", "010/111", "11/01", "4,0", "4,4"]
JUNK += ["x", "o", "B2/S", "flips", "juggling"]


@each_lesson
def test_no_input_gets_a_server_error(client, lesson):
    random = Random(lesson.path)
    options = ["step", "predict", "compare", "bug", "asked", "answer", "right", "wrong", "frames"]
    for _ in range(400):
        query = random.choice(inputs_of(lesson)) | lesson.random_input(random)
        query |= random.choice([{}, {"predict": 1}, {"compare": 1}, {"bug": random.randint(1, 4)}])
        query["step"] = random.choice(["end", random.randrange(30)])
        for name in random.sample([*lesson.model.model_fields, *options], random.randrange(4)):
            query[name] = random.choice(JUNK)
        path = lesson.path + random.choice(["", "", "", ".json", "/worksheet"])
        reply = client.get(path, query_string=query, headers=random.choice([{}, PARTIAL]))
        assert reply.status_code in (200, 404, 422)


def test_no_input_to_the_other_pages_gets_a_server_error(client):
    for first, second in product(JUNK, repeat=2):
        reply = client.get("/tictactoe/tree", query_string={"moves": first, "open": second})
        assert reply.status_code in (200, 302)
    for text in JUNK:
        assert client.get("/share", query_string={"to": f"/{text}"}).status_code == 200
