"""The bug hunt, Write it and the gallery."""

from unittest.mock import Mock
from urllib.parse import quote

import pytest

from tests.web.lessons import each_mistake
from tests.web.pages import fetch, marked, words
from webapp.life import loader as engine
from webapp.runner import loader as runner

GLIDER = "/life?rle=bo%242bo%243o%21&rule=B3/S23"
RIGHT = "def rotate(items, k):\n    k %= len(items)\n    items[:] = items[-k:] + items[:-k]\n"
LEFTWARD = RIGHT.replace("-k", "k")


def picks(teacher):
    return [words(each.span) for each in teacher.page().select(".picks li")]


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/lcs", "Predict step"),
        ("/rotate/vector?bug=2&items=1,2", "A bug hunt"),
        ("/rotate/vector?write=1&code=pass", "Write it"),
        ("/life?rle=3o!", "A gallery"),
        ("/rotate/vector?items=1&k=x", "Mend the input first."),
        ("/lcs/substring?a=&b=", "This input has no questions."),
        ("/lcs/substring?bug=9", "no such bug"),
    ],
)
def test_share_says_what_the_address_would_ask(client, address, said):
    section = fetch(client, "/share", to=address).find(string="Live, on phones").parent.parent
    assert said in words(section)
    assert bool(section.button) == (said[-1] != "." and "no such" not in said)


@each_mistake
def test_every_bug_can_be_hunted_and_is_named_only_at_the_end(teacher, lesson, number, mistake):
    phone = teacher.ask(f"{lesson.path}?bug={number}").phone()
    shown = {field["name"]: field.text.strip() for field in phone.page.select("textarea")}
    assert "This code agrees" in phone.send(**shown).text
    assert "This code differs" in phone.send(**shown | mistake.exposed_by).text
    teacher.press("Reveal")
    assert teacher.read("tally").startswith("1 broke it.")
    for is_solved in False, True:
        for page in teacher.page(), phone.reload():
            assert (mistake.name in words(page)) == is_solved
        teacher.press(*["Reveal the answer"] * (not is_solved))


def test_breaking_inputs_are_listed_smallest_first_and_shown_only_when_picked(teacher):
    inputs = ["<i>rude b c d e f", "1 2 3 4", "[1, 2, 3, 4]", "1 2 3"]
    phones = teacher.ask("/rotate/vector?bug=1").hear(*({"items": i, "k": "2"} for i in inputs))
    assert "earlier answer" in phones[0].send(items="1 2 3", k="2").text
    teacher.press("Reveal")
    assert picks(teacher) == ["Size 4, from 2 students", "Size 6, from 1 student"]
    teacher.press("First answer")
    assert "rude" not in str(teacher.page())
    teacher.press("Show")
    assert words(teacher.page().select_one(".given bdi")) == inputs[0]
    assert phones[1].poll().status_code == 200
    teacher.press("Hide")
    assert "rude" not in str(teacher.page())
    assert phones[1].poll().status_code == 204
    assert "<i>rude" in words(fetch(teacher.client, "/room/teacher/preview"))


def test_write_it_counts_passes_and_the_commonest_failing_inputs(teacher):
    runner.require()
    raises = "def rotate(items, k):\n    raise ValueError('rude')"
    codes = raises, LEFTWARD, f"# rude\n{LEFTWARD}", RIGHT, "rude("
    phones = teacher.ask("/rotate/vector?write=1").hear(*codes, field="code")
    assert "✓ It passes." in words(phones[3].reload())
    figure = phones[1].reload().find("a", string="See it on the figure")["href"]
    assert "It rotates to the left" in phones[1].client.get(figure).text
    starter = teacher.phone().page.textarea.text
    assert phones[0].send(code=starter).status_code == 422
    teacher.press("Reveal")
    assert teacher.read("tally").startswith("1 of 5 pass.")
    assert picks(teacher)[:2] == ["1 passed", "2 failed on items = 1,2,3, k = 1"]
    assert "1 could not be run" in picks(teacher)
    assert "rude" not in str(teacher.page())
    teacher.press("First answer")
    assert teacher.page().select_one(".listing").text.strip() == RIGHT.strip()


def test_a_phone_sends_again_by_itself_when_the_runner_is_busy(teacher, monkeypatch):
    monkeypatch.setattr("webapp.rooms.write_it.check", Mock(side_effect=runner.RunnerBusyError))
    phone = teacher.ask("/rotate/vector?write=1").phone()
    reply = phone.send(code=RIGHT)
    assert (reply.status_code, f'hx-post="{phone.address}"' in reply.text) == (503, True)
    assert teacher.read("answered") == "0"


@pytest.mark.parametrize(
    "sent",
    [
        {"cell": ["5,4", "6,5", "4,6", "5,6", "6,6"]},
        {"answer": "#N rude\r\nx = 3, y = 3\r\nbo$2bo$3o!"},
        {"answer": ".O.\n..O\nOOO"},
        {"answer": f" http://localhost:8000{GLIDER}&view=0,0,9 \n"},
        {"answer": f"/life?rle=&edit={quote('0 live 1,0 2,1 0,2 1,2 2,2')}&gen=8"},
    ],
)
def test_a_glider_is_the_same_board_however_it_is_sent(teacher, sent):
    engine.require()
    teacher.ask("/life").hear(sent, {"answer": "3o!"}, {"answer": "bo$2bo$3o!"})
    teacher.press("Reveal")
    assert picks(teacher) == ["Board 1: 5 cells, from 2 students", "Board 2: 3 cells"]
    assert not teacher.page().iframe
    assert len(fetch(teacher.client, "/room/teacher/preview").select("li svg")) == 2
    teacher.press("Play")
    assert teacher.page().iframe["src"] == f"{GLIDER}&embed=1"


def test_a_gallery_runs_under_the_teachers_rule(teacher):
    teacher.ask("/life?rule=B36/S23").hear({"answer": GLIDER}, {"cell": "0,0"})
    assert "B36/S23" in words(teacher.page().h1)
    assert [row["answer"][-12:] for row in teacher.rows()] == ["rule=B36/S23"] * 2


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"cell": "0,0", "answer": "3o!"}, "both a drawing and pasted text"),
        ({"answer": "101o!"}, "within 100 a side"),
        ({"answer": "100o$" * 11 + "!"}, "1,000 live cells"),
        ({"answer": "o" * 24_001}, "24,000 characters"),
        ({"answer": "/life?kept=abc"}, "kept in a browser"),
        ({"answer": "/life?rle=3o!&gen=x"}, "damaged"),
        ({"answer": "hello"}, "is not the start of"),
    ],
)
def test_a_board_that_cannot_be_taken_leaves_the_earlier_one(teacher, sent, cause):
    [phone] = teacher.ask("/life").hear({"cell": ["0,0", "3,1"]})
    assert cause in phone.send(**sent).text
    assert [each["value"] for each in phone.reload().select("[checked]")] == ["0,0", "3,1"]
    assert words(marked(teacher.page(), "answered")) == "1"
