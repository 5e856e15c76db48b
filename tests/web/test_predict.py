"""Predict: its answer key, held to answers worked out another way, and its score."""

from collections import deque
from itertools import combinations, product
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.web.lessons import each_method, inputs_of
from tests.web.pages import fetch, marked, words
from webapp.lessons.life_in_place.lesson import LifeInPlace
from webapp.lessons.life_infinite.lesson import LifeInfinite
from webapp.lessons.matrix.lesson import FourCycles, TwoFlips
from webapp.lessons.subsequence.lesson import Subsequence
from webapp.lessons.substring.lesson import Substring
from webapp.lessons.suffix_tree.lesson import SuffixTree
from webapp.lessons.tictactoe.lesson import TicTacToe
from webapp.lessons.vector.lesson import BufferSwap, Juggling, ThreeReversals
from webapp.teaching.predict import Predict


def questions(run):
    steps = (run.replay[number] for number in range(1, run.last + 1))
    return {step.number: run.question(step) for step in steps if run.asks(step)}


def answers(lesson, **typed):
    """As a student would read them."""
    found = questions(lesson(typed)).values()
    labels = [
        q.choices | {",".join(map(str, at)): label for at, label in q.picks.items()} for q in found
    ]
    return [
        " ".join(names.get(each, each) for each in q.answer)
        for q, names in zip(found, labels, strict=True)
    ]


@pytest.mark.parametrize(("lesson", "rings"), [(LifeInPlace, 0), (LifeInfinite, 2)])
def test_the_key_to_life_is_conways_rule(lesson, rings):
    run = lesson({"board": "0110/1101/0010"})
    live = {
        (r + rings, c + rings) for r, row in enumerate(run.inputs.board) for c in range(4) if row[c]
    }
    for question in questions(run).values():
        row, col = question.place
        block = live & set(product(range(row - 1, row + 2), range(col - 1, col + 2)))
        lives = len(block) == 3 or (len(block) == 4 and question.place in live)
        assert question.choices[question.answer[0]] == ("Live" if lives else "Dead")


def test_the_keys_to_the_tables_are_those_of_brute_force():
    a, b = "abcab", "cabb"
    for question in questions(Substring({"a": a, "b": b})).values():
        row, col = question.place
        endings = [n for n in range(col + 2) if b[: row + 1].endswith(a[col + 1 - n : col + 1])]
        assert question.answer == (str(max(endings)),)
    for question in list(questions(Subsequence({"a": a, "b": b})).values())[: len(a) * len(b)]:
        row, col = question.place
        shared = [
            n for n in range(6) if set(combinations(a[:col], n)) & set(combinations(b[:row], n))
        ]
        assert question.answer == (str(max(shared)),)
    assert answers(Subsequence, a="abx", b="ayb")[9:] == ["Left", "Diagonally", "Up", "Diagonally"]


def test_the_keys_worked_out_by_hand():
    assert answers(SuffixTree, a="aab", b="b") == ["0", "1", "0", "1", "No", "Yes"]
    assert answers(TicTacToe, moves="0,1,3,2,6") == ["none of them"] * 4 + ["left column"]
    assert answers(Juggling, items="a b c", k="1") == ["Slot 2: c", "Slot 1: b"]
    assert answers(FourCycles, rows="ab/cd") == ["Slot 1, 0: c", "Slot 1, 1: d", "Slot 0, 1: b"]
    assert answers(TwoFlips, rows="ab/cd")[2] == "Slot 0, 0: b Slot 1, 1: c"


@pytest.mark.parametrize("lesson", [BufferSwap, ThreeReversals])
def test_making_the_swaps_in_the_key_rotates_the_list(lesson):
    items, rotated = list("abcdefg"), deque("abcdefg")
    rotated.rotate(3)
    for question in questions(lesson({"items": " ".join(items), "k": "3"})).values():
        i, j = map(int, question.answer)
        items[i], items[j] = items[j], items[i]
    assert items == list(rotated)


@each_method
def test_the_page_offers_and_accepts_the_true_answer_and_no_other(client, lesson):
    typed = inputs_of(lesson)[-1] | {"predict": 1}
    one_of_each = {q.prompt.name: (n, q) for n, q in questions(lesson(typed)).items()}
    assert one_of_each
    for step, question in one_of_each.values():
        before = fetch(client, lesson.path, step=step - 1, **typed)
        offered = {control.get("value") for control in before.select("[name=answer]")}
        assert offered == {None} or offered > set(question.answer)
        assert not before.select(".figure .written, .listing .running")
        wrong = [min(offered - {None, *question.answer}, default="999"), *question.answer[1:]]
        for answer, verdict in (question.answer[::-1], "right"), (wrong, "wrong"):
            page = fetch(client, lesson.path, step=step, asked=1, answer=answer, **typed)
            assert verdict in page.find(class_="verdict")["class"]


@each_method
def test_another_like_this_is_new_valid_and_repeatable(lesson):
    typed = inputs_of(lesson)[0] | {"predict": "1"}
    another = Predict(lesson, typed).another()
    assert typed != another.query
    assert another == Predict(lesson, typed).another()
    assert Predict(lesson, another.query).last > 1


def address_of(page):
    return dict(parse_qsl(urlsplit(page.find(id="story")["data-address"]).query))


def test_an_answer_that_has_been_seen_does_not_count(client):
    after_next = address_of(fetch(client, "/lcs/substring", a="abc", b="eab", predict=1, step=1))
    assert not fetch(client, "/lcs/substring", **after_next, step=0).find(id="quiz")
    late = fetch(client, "/lcs/substring", **after_next, step=1, asked=1, answer=0)
    assert "right" not in address_of(late)


def test_skipped_questions_count_in_the_total(client):
    page = fetch(client, "/lcs/substring", a="abc", b="eab", predict=1, right=1, step="end")
    assert "You got 1 of 9 right, and skipped 8." in words(page.find(id="story"))


def press(client, page, name):
    fields = page.find(id=f"{name}-form").select("input")
    return client.get("/tictactoe", query_string={each["name"]: each["value"] for each in fields})


def test_take_back_in_predict_keeps_the_board_and_the_earlier_score(client):
    page = fetch(client, "/tictactoe", moves="4,0,8", predict=1, right="3,14,25", step=25)
    page = fetch(client, press(client, page, "take-back").request.full_path)
    assert [marked(page, f"square-{n}").text for n in (4, 0, 8)] == ["X", "O", ""]
    assert address_of(page)["right"] == "3,14"


@pytest.mark.parametrize(
    ("query", "left"),
    [
        ({"bug": 1, "moves": "0,4,4"}, "0,4"),
        ({"computer": "o", "moves": "0,4,1"}, "0,4"),
        ({"moves": "4,4"}, "4"),
        ({"moves": "4,0,8", "predict": 1}, "4,0"),
        ({"moves": "4,0,8,2", "step": 0}, "4,0,8"),
        ({"computer": "o", "moves": "0,4,1,2", "step": 3}, "0,4"),
    ],
)
def test_take_back_removes_one_persons_move(client, query, left):
    page = fetch(client, "/tictactoe", 422 if query["moves"] == "4,4" else 200, **query)
    assert press(client, page, "take-back").request.args["moves"] == left


@pytest.mark.parametrize(("seen", "still_seen"), [("3", "3"), ("14", "14"), ("30", "22")])
def test_take_back_at_an_early_step_stays_there_and_forgets_nothing(client, seen, still_seen):
    page = fetch(client, "/tictactoe", moves="4,0,8", predict=1, right=3, seen=seen, step=2)
    after = press(client, page, "take-back").request.args
    assert [after[name] for name in ("step", "right", "seen")] == ["2", "3", still_seen]


def test_predict_shows_the_computers_reply(client):
    page = fetch(client, "/tictactoe", moves="", computer="o", predict=1)
    page = fetch(client, press(client, page, "square-0").request.full_path)
    assert [each.text for each in page.select(".figure .coming")] == ["O"]


def test_a_worksheet_leaves_out_a_refused_move(client):
    key = fetch(client, "/tictactoe/worksheet", moves="4,0,4").select(".sheet")[1]
    assert [words(row) for row in key("tr")][2:] == ["O0000010000000000001none"]
