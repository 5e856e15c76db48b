"""The short round, and worksheets of several problems."""

from collections import Counter
from random import Random

import pytest

from tests.web.lessons import each_method, inputs_of
from tests.web.pages import fetch, marked, words
from webapp.teaching.short_round import ShortRound, questions_before
from webapp.views.markup import words as in_words


def submit(client, page, form, **more):
    form = page.find(id=form)
    fields = {each["name"]: each["value"] for each in form.select("input[type=hidden]")}
    return fetch(client, form["action"], **fields, **more)


@each_method
def test_a_round_is_short_mixed_and_can_be_played_to_its_score(client, lesson):
    typed = inputs_of(lesson)[-1] | {"predict": "round"}
    key = ShortRound(lesson, typed)
    assert min(5, key.last - 1) <= len(key.kinds) <= 8
    assert len(set(key.kinds.values())) > 1
    page = fetch(client, lesson.path, **typed)
    for count, number in enumerate(key.kinds, 1):
        if not page.find(id="quiz"):
            page = submit(client, page, "onward")
        assert words(page.find(id="question")).startswith(f"{count} of {len(key.kinds)}.")
        assert not page.select(".figure .written, .listing .running, [data-progress=predicted]")
        answer = key.question_at(number).answer
        offered = {control.get("value") for control in page.select("[name=answer]")}
        assert offered == {None} or offered > set(answer)
        wrong = [min(offered - {None, *answer}, default="99999"), *answer[1:]]
        assert submit(client, page, "quiz", answer=wrong).select(".verdict.wrong")
        page = submit(client, page, "quiz", answer=answer)
        assert page.select(".verdict.right")
        assert words(marked(page, "narration"))
    assert f"You got {count} of {count} right." in words(page.select_one("[data-progress]"))


@each_method
def test_every_question_about_an_idea_can_be_said_and_drawn(client, lesson):
    with client.application.test_request_context():
        for run in map(lesson, inputs_of(lesson)):
            for number in Random(1).sample(range(1, run.last + 1), min(run.last, 25)):
                for question in questions_before(run, number).values():
                    assert in_words([question.prompt, question.reason or question.prompt], run)
                    assert run.question_figures(run.replay[number], question)


@each_method
def test_a_round_of_more_than_five_asks_nothing_twice(client, lesson):
    with client.application.test_request_context():
        for typed in inputs_of(lesson):
            page = ShortRound(lesson, typed | {"predict": "round"})
            asked = [page.question_at(number) for number in page.kinds]
            said = [
                in_words([q.prompt, q.reason], page.run) for q in asked if q.reason and not q.place
            ]
            assert len(asked) <= 5 or len(set(said)) == len(said)


def test_predict_offers_the_round_first_and_every_step_as_a_choice(client):
    watching = fetch(client, "/rotate/vector")
    page = fetch(client, watching.find("a", string="Predict")["href"])
    assert words(page.find(id="question")).startswith("1 of ")
    assert "predict=1" in page.find("a", string="Every step")["href"]


def test_a_round_that_starts_late_asks_only_what_is_to_come(client):
    page = fetch(client, "/life/in-place", predict="round", step=5)
    assert words(page.find(id="question")).startswith("1 of ")
    assert "from=5" in page.find(id="story")["data-address"]


@pytest.mark.parametrize("junk", ["", "-4", "end", "9" * 30, "²", "99"])
def test_a_round_takes_any_start(client, junk):
    fetch(client, "/rotate/vector", predict="round", asked=1, step=2, **{"from": junk})
    fetch(client, "/rotate/vector", 422, predict="round", asked=1, step=junk, items="1 2", k="x")


@each_method
def test_a_worksheet_holds_different_seeded_problems(client, lesson):
    def sheets(**options):
        page = fetch(client, f"{lesson.path}/worksheet", **inputs_of(lesson)[0], **options)
        return [list(map(str, sheet.select(".sheet-problem"))) for sheet in page.select(".sheet")]

    problems, key = sheets(problems=3, seed=7)
    assert len(problems) == len(key) == 3
    assert max(Counter(each.split("</h3>")[1] for each in key).values()) == 1
    assert sheets(problems=3, seed=7, key=0) == [problems]
    other, _ = sheets(problems=3, seed=8)
    assert other[0] == problems[0]
    assert other[1:] != problems[1:]


def test_a_worksheet_names_its_limit(client):
    assert "1 to 8 problems" in words(fetch(client, "/rotate/vector/worksheet", 422, problems=9))
