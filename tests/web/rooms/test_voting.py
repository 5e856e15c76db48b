"""A Predict vote, and the faults that users of other polling tools report."""

import pytest

from tests.web.lessons import PARTIAL, each_method, inputs_of
from tests.web.pages import fetch, marked, words
from webapp.rooms.activity import address_of
from webapp.rooms.errors import ClosedError
from webapp.rooms.kinds import activity_at
from webapp.rooms.store import Answer

from .people import NUMBER, SWAP, hidden_in


def test_reveal_shows_the_tally_and_then_the_answer(teacher):
    right, _, wrong = teacher.ask(NUMBER).hear("2", " ２ ", "1")
    assert teacher.read("answered") == "3"
    teacher.press("Reveal")
    assert teacher.bars() == {"1": [1], "2": [2]}
    assert not marked(teacher.page(), "narration")
    teacher.press("Reveal the answer")
    assert teacher.bars() == {"1": [1], "✓ 2": [2]}
    assert teacher.read("narration").startswith("The answer is 2. b = b, so this run is one longer")
    assert "You said 2. ✓ Right." in words(right.reload())
    assert "You said 1. ✗ Not quite." in words(wrong.reload())


def test_ask_again_shows_both_votes_on_the_figure_and_beside_it(teacher):
    first, second = teacher.ask(SWAP).hear(["0", "1"], ["4", "0"])
    teacher.press("Reveal", "Ask again")
    assert teacher.read("answered") == "0"
    assert not teacher.page().select(".votes, .bars")
    for phone in first, second:
        phone.poll()
        assert not phone.page.select("[checked]")
        phone.send(answer=["0", "4"])
    teacher.press("Reveal")
    assert teacher.bars() == {"Slot 0: 1 + Slot 4: 5": [1, 2], "Slot 0: 1 + Slot 1: 2": [1, 0]}
    assert [words(each) for each in teacher.page().select(".votes")] == ["2→2", "1→0", "1→2"]
    assert teacher.buttons() == ["Reveal the answer"]


@each_method
@pytest.mark.parametrize("mode", [{}, {"predict": "round", "from": 0, "seen": 9}], ids=str)
def test_every_lesson_asks_what_its_own_predict_asks(teacher, lesson, mode):
    address = address_of(lesson.path, inputs_of(lesson)[1] | mode | {"step": 1})
    activity = activity_at(address)
    assert activity_at(activity.address).question == activity.question
    predict = fetch(teacher.client, activity.address)
    assert words(predict.find(id="question")).endswith(words(teacher.ask(address).page().h1))
    [phone] = teacher.hear(list(activity.question.answer))
    teacher.press("Reveal", "Reveal the answer")
    assert "✓ Right." in words(phone.reload())
    assert not phone.page.select(".cells, .paint")  # their scripts need a lesson's page
    marking = hidden_in(predict.find(id="quiz")) | {"answer": activity.question.answer}
    assert fetch(teacher.client, lesson.path, **marking).select(".verdict.right")


@pytest.mark.parametrize(("shown", "asked"), [("0", 1), ("3", 4), ("4", 1), ("end", 1)])
def test_it_asks_the_next_question_or_else_the_first(teacher, shown, asked):
    share = fetch(teacher.client, "/share", to=f"/lcs/substring?a=ab&b=ab&step={shown}")
    assert f"Predict step {asked}:" in words(share)


def test_the_teacher_can_go_on_to_the_next_question_and_back(teacher):
    teacher.ask("/lcs/substring?a=ab&b=ab&step=2", back="/plans/lcs?slide=3")
    teacher.press("Reveal", "Reveal the answer", "Ask the next question")
    assert [row["address"][-6:] for row in teacher.rows()] == ["step=2", "step=3"]
    assert teacher.page().find(id="way-back")["href"] == "/plans/lcs?slide=3"
    teacher.press("Reveal", "Reveal the answer")
    assert teacher.buttons() == []


def test_nothing_that_is_sent_before_reveal_depends_on_the_votes_or_the_answer(teacher):
    def seen_by_all(address, *answers):
        teacher.ask(address).hear(*answers)
        phone, projector = teacher.phone(), teacher.page()
        assert not marked(projector, "tally")
        assert "step=" not in str(phone.page)  # which would lead to the answer
        inputs = [each.attrs for each in phone.page.select("[name=answer]")]
        return words(phone.page), inputs, words(projector.find(id="room"))

    first = seen_by_all(SWAP, ["0", "4"], ["0", "4"])
    teacher.press("Reveal")
    assert seen_by_all(SWAP, ["1", "2"], ["0", "3"]) == first
    assert len({tuple(sorted(each)) for each in first[1]}) == 1
    assert "2" not in words(marked(teacher.ask(NUMBER).phone().page, "figure"))


def test_a_right_and_a_wrong_vote_look_alike_until_the_answer_is_given(teacher):
    right, wrong = teacher.ask(NUMBER).phone(), teacher.phone()
    assert right.send(answer="77").text.replace("77", "2") == right.send(answer="2").text
    wrong.send(answer="77")
    teacher.press("Reveal")
    assert wrong.poll().text.replace(">77<", ">2<") == right.poll().text
    assert not teacher.page().select(".right, .verdict")


def test_the_tally_has_no_bar_for_an_answer_that_nobody_gave(teacher):
    teacher.ask(NUMBER).hear("1", "5318008")
    teacher.press("Reveal")
    assert teacher.bars() == {"1": [1], "Others": [1]}
    teacher.press("Reveal the answer")
    assert teacher.bars() == {"1": [1], "✓ 2": [0], "Others": [1]}


def test_a_reload_adds_no_vote_and_an_answer_can_change_until_the_close(teacher):
    [phone] = teacher.ask(NUMBER).hear("1")
    assert phone.reload().find("input", {"name": "answer"})["value"] == "1"
    phone.send(answer="3")
    teacher.press("Reveal")
    assert phone.send(answer="2").status_code == 409
    assert "You said 3." in words(phone.reload())
    assert teacher.bars() == {"3": [1]}


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        (NUMBER, {}),
        (NUMBER, {"answer": "  "}),
        (NUMBER, {"answer": "two"}),
        (SWAP, {"answer": ["0"]}),
        (SWAP, {"answer": ["0", "0"]}),
        (SWAP, {"answer": ["0", "99"]}),
        ("/lcs/substring?bug=1", {"a": "", "b": " "}),
        ("/rotate/vector?bug=1", {"items": "1 2", "k": "x"}),
        ("/rotate/vector?write=1", {"code": "\r\n"}),
        ("/life", {"answer": ""}),
        ("/life", {"answer": "x = 0, y = 0\n!"}),
    ],
)
def test_an_empty_vote_is_refused_with_a_reason(teacher, address, fields):
    reply = teacher.ask(address).phone().send(**fields)
    assert (reply.status_code, 'class="error"' in reply.text) == (422, True)
    assert teacher.read("answered") == "0"


@pytest.mark.parametrize(
    "move_on",
    [
        lambda teacher: teacher.ask("/lcs/substring?a=ab&b=ab&step=1"),
        lambda teacher: teacher.press("Reveal", "Ask again"),
        lambda teacher: (teacher.press("Clear the tallies"), teacher.ask(NUMBER)),
    ],
    ids=["the next question", "the second vote", "the same question, after clearing"],
)
def test_a_late_vote_lands_nowhere(teacher, store, move_on):
    phone = teacher.ask(NUMBER).phone()
    as_it_was = store.room(teacher.read("room-code"))
    move_on(teacher)
    reply = phone.send(answer="2")
    assert (reply.status_code, "not counted" in reply.text) == (409, True)
    with pytest.raises(ClosedError):  # one that was being judged as the vote closed
        store.record("seat", as_it_was, Answer("2", "2"))
    assert {row["students"] for row in teacher.rows()} == {"0"}


def test_a_phone_that_slept_gets_the_latest_question_at_its_first_poll(teacher):
    phone = teacher.ask(NUMBER).phone()
    teacher.press("Reveal")
    teacher.ask("/life").ask(SWAP)
    assert phone.poll().headers["Cache-Control"] == "no-store"
    assert "Which two tiles swap next?" in words(phone.page)


def test_a_poll_leaves_the_phone_alone_until_the_teacher_moves_on(teacher):
    phone = teacher.ask(NUMBER).phone()
    teacher.hear("1")
    teacher.ask(NUMBER)  # as when the request is sent twice
    reply = phone.poll()
    assert (reply.status_code, reply.data, reply.headers["X-Algoboard"]) == (204, b"", "1")
    assert teacher.read("answered") == "1"


def test_a_command_that_is_sent_twice_does_not_give_the_answer(teacher):
    form = teacher.ask(NUMBER).page().select_one(".commands form")
    for _ in range(2):
        teacher.client.post(form["action"], data=hidden_in(form))
    assert teacher.buttons() == ["Reveal the answer", "Ask again"]


def test_the_projectors_poll_counts_and_follows_another_tab(teacher):
    poll = teacher.ask(NUMBER).page().find(id="room-poll")["hx-get"]
    teacher.hear("1", "2")
    assert teacher.client.get(poll, headers=PARTIAL).text == "2"
    teacher.press("Reveal")
    assert 'data-testid="tally"' in teacher.client.get(poll, headers=PARTIAL).text


def test_a_phone_without_scripts_votes_and_one_without_cookies_is_told_why_not(teacher):
    phone = teacher.ask(NUMBER).phone()
    form = hidden_in(phone.page.find(id="answer")) | {"answer": "2"}
    assert "Sent: " in phone.client.post(phone.address, data=form, follow_redirects=True).text
    assert "cookies" in teacher.app.test_client().post(phone.address, data=form).text
    assert teacher.read("answered") == "1"


def test_a_code_is_taken_as_people_type_it(teacher, client):
    code = teacher.ask(NUMBER).read("room-code")
    wide = "".join(chr(ord("０") + int(digit)) for digit in code)
    for typed in f" {code[:3]} {code[3:]} ", f"{code[:3]}-{code[3:]}", wide:
        assert client.get("/room", query_string={"code": typed}).location == f"/room/{code}"
    assert "No room has that code." in words(fetch(client, "/room/000000", 404))
    assert "six digits" in words(fetch(client, "/room", 404, code="<b>12"))
