"""Who controls a room, what its store keeps, and its limits."""

import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from unittest.mock import Mock

import pytest

from tests.web.pages import fetch, marked, words
from webapp.rooms import limits
from webapp.rooms.export import as_text
from webapp.rooms.store import Answer, Store
from webapp.server import running

from .people import NUMBER, SWAP, Teacher, hidden_in

DAY = 24 * 3600


def dump(store):
    with closing(sqlite3.connect(store.database.path)) as sql:
        return "\n".join(sql.iterdump())


def test_the_teacher_gets_the_room_back_on_another_network_with_the_same_code(
    teacher, app, store, monkeypatch
):
    code = teacher.ask(NUMBER).read("room-code")
    assert "algoboard --share" in words(teacher.page())
    poll = teacher.page().find(id="room-poll")["hx-get"]
    teacher.client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    monkeypatch.setitem(app.config, "ROOM_URL", "http://192.0.2.7:8000")
    monkeypatch.setitem(app.extensions, "rooms", Store(store.database.path))
    assert "192.0.2.7:8000/room" in teacher.client.get(poll).text
    assert teacher.ask(SWAP).read("room-code") == code
    assert teacher.page().select(".joining svg")
    assert fetch(teacher.client, "/share").find(string="Your room")


def test_the_address_to_join_at_follows_the_laptop_to_another_network(monkeypatch):
    config, seen = {"ROOM_URL": "http://192.0.2.1:80"}, []
    networks = [[], ["192.0.2.9", "192.0.2.1"], ["192.0.2.9"]]
    monkeypatch.setattr(running, "time", Mock(sleep=lambda _: seen.append(config["ROOM_URL"])))
    monkeypatch.setattr(running, "room_hosts", Mock(side_effect=networks))
    with pytest.raises(StopIteration):
        running.follow_network(config, 80)
    assert seen == ["http://192.0.2.1:80"] * 3 + ["http://192.0.2.9:80"]


def test_the_key_is_in_a_lasting_cookie_that_no_page_or_file_holds(teacher, store):
    reply = teacher.client.post("/room/teacher", data={"to": NUMBER})
    cookie = teacher.client.get_cookie("algoboard-room")
    assert (cookie.http_only, cookie.same_site, cookie.max_age > 300 * DAY) == (True, "Lax", True)
    assert cookie.value not in reply.location + str(teacher.page()) + dump(store)


def test_no_other_browser_or_site_controls_the_room(teacher):
    phone = teacher.ask(NUMBER).phone()
    seen = hidden_in(phone.page.find(id="answer"))
    others = [
        (phone.client, {}),
        (teacher.client, {"Origin": "http://other.example"}),
        (teacher.client, {"Sec-Fetch-Site": "same-site"}),
        (teacher.client, {"X-Framed": "1"}),
    ]
    for client, headers in others:
        for command in "reveal", "clear", "delete":
            reply = client.post(f"/room/teacher/{command}", data=seen, headers=headers)
            assert reply.status_code == 403
    for path in "tallies.csv", "preview":
        assert phone.client.get(f"/room/teacher/{path}").status_code == 403
    assert not marked(fetch(phone.client, "/room/teacher"), "room-code")
    assert teacher.buttons() == ["Reveal"]
    for path in "/room/teacher", "/share":
        assert teacher.client.get(path).headers["X-Frame-Options"] == "DENY"
    framed = teacher.client.post("/share", data={"to": NUMBER}, headers={"X-Framed": "1"})
    assert "Ask the room" not in framed.text


@pytest.mark.parametrize("back", ["//other.example", "https://other.example", "javascript:x()"])
def test_the_way_back_stays_on_this_site(teacher, back):
    assert (
        teacher.client.post("/room/teacher", data={"to": NUMBER, "back": back}).status_code == 422
    )


def test_it_works_under_a_prefix(app):
    client, base = app.test_client(), "http://localhost/algo/"
    reply = client.post("/room/teacher", base_url=base, data={"to": f"/algo{NUMBER}"})
    assert reply.location == "/algo/room/teacher"
    assert f'href="/algo{NUMBER[:16]}' in client.get("/room/teacher", base_url=base).text


def test_the_store_cannot_name_a_student_or_link_their_answers(teacher, store):
    phone = teacher.ask(NUMBER).phone()
    phone.client.environ_base |= {"REMOTE_ADDR": "192.0.2.99", "HTTP_USER_AGENT": "Telltale"}
    phone.send(answer="1")
    teacher.ask(SWAP)
    phone.poll()
    phone.send(answer=["0", "1"])
    for clue in "192.0.2.99", "Telltale", phone.client.get_cookie("algoboard-seat").value:
        assert clue not in dump(store)
    assert len(store.database.read("SELECT DISTINCT seat_hash FROM answers")) == 2


def test_the_tallies_download_as_text_for_a_spreadsheet(teacher):
    teacher.ask(NUMBER).hear("2", "-1", "2")
    teacher.press("Reveal", "Ask again")
    rows = teacher.rows()
    assert rows[0]["prompt"] == "What goes in the marked cell, where b meets b?"
    assert [[row[name] for name in ("vote", "answer", "right", "students")] for row in rows] == [
        ["1", "2", "yes", "2"],
        ["1", "-1", "no", "1"],
        ["2", "", "", "0"],
    ]
    for formula in "=1+1", "-1+1", "+1", "@A1", "\t=1":
        assert as_text(formula) == f"'{formula}"


def test_deleting_a_room_leaves_nothing_and_tells_its_phones(teacher, store):
    [phone] = teacher.ask(NUMBER).hear("987654321")
    teacher.press("Delete the room")
    assert "This room has closed" in phone.poll().text
    assert not phone.page.select("[hx-get]")
    assert not any(
        b"987654321" in each.read_bytes() for each in store.database.path.parent.iterdir()
    )


def test_a_room_goes_thirty_days_after_its_last_use(app, store, monkeypatch):
    unused, used = (Teacher(app).ask(NUMBER) for _ in range(2))
    codes = [each.read("room-code") for each in (unused, used)]
    unused.hear("2")
    monkeypatch.setattr("webapp.rooms.store.time", lambda: time.time() + 29 * DAY)
    used.press("Reveal")
    assert all(map(store.room, codes))
    monkeypatch.setattr("webapp.rooms.store.time", lambda: time.time() + 31 * DAY)
    assert [bool(store.room(code)) for code in codes] == [False, True]
    app.test_client().get("/")
    assert store.database.read("SELECT * FROM answers") == []
    assert store.room(codes[1])


def test_each_limit_refuses_what_is_new_and_evicts_nothing(teacher, app, monkeypatch):
    for name in "MAX_ROOMS", "MAX_QUESTIONS", "MAX_SEATS":
        monkeypatch.setattr(limits, name, 1)
    [phone] = teacher.ask(NUMBER).hear("1")
    assert "holds 1 rooms" in app.test_client().post("/room/teacher", data={"to": SWAP}).text
    assert "holds 1 questions" in teacher.client.post("/room/teacher", data={"to": SWAP}).text
    assert "This vote is full" in teacher.phone().send(answer="3").text
    assert phone.send(answer="2").status_code == 200
    assert [row["answer"] for row in teacher.rows()] == ["2"]
    teacher.press("Clear the tallies")
    assert "You are in" in phone.poll().text
    assert f"/room/{teacher.ask(SWAP).read('room-code')}" == phone.address


def test_a_full_store_refuses_an_answer_and_keeps_the_rest(teacher, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STORE_BYTES", 80_000)
    teacher.ask("/life")
    long = f"#C {'x' * 20_000}\n3o!"
    statuses = [teacher.phone().send(answer=long).status_code for _ in range(4)]
    assert (statuses[0], statuses[-1]) == (200, 503)
    assert teacher.read("answered") == str(statuses.count(200))


def test_the_store_is_made_by_the_first_question_and_has_a_version(teacher, store):
    fetch(teacher.client, "/share", to=NUMBER)
    fetch(teacher.client, "/room/123456", 404)
    assert not store.database.path.parent.exists()
    teacher.ask(NUMBER)
    assert store.database.read("PRAGMA user_version") == [(1,)]


@pytest.mark.parametrize("fault", ["no folder", "damaged", "newer"])
def test_without_a_usable_store_all_else_works_and_the_file_is_left_alone(teacher, store, fault):
    path = store.database.path.parent if fault == "no folder" else store.database.path
    path.parent.mkdir(exist_ok=True)
    if fault == "newer":
        with closing(sqlite3.connect(path)) as sql:
            sql.execute("PRAGMA user_version = 2")
    else:
        path.write_text("This is not a database." * 10)
    before = path.read_bytes()
    teacher.client.set_cookie("algoboard-room", "from-last-week")
    reply = teacher.client.post("/room/teacher", data={"to": NUMBER})
    assert reply.status_code == 503
    assert ("newer Algoboard" if fault == "newer" else "ALGOBOARD_DATA") in reply.text
    assert str(path.parent) not in reply.text
    assert fetch(teacher.client, "/share", to=NUMBER).find(id="share-link")
    assert fetch(teacher.client, NUMBER)
    assert path.read_bytes() == before


def ask_and_answer(path, worker):
    store = Store(path)
    store.ask("key", NUMBER, "", "/")
    for seat in range(50):
        store.record(f"{worker} {seat}", store.room_of("key"), Answer("2", "2"))


def test_several_processes_share_one_store_from_its_first_moment(store):
    with ProcessPoolExecutor(3, get_context("spawn")) as workers:
        list(workers.map(ask_and_answer, [store.database.path] * 3, range(3)))
    assert store.answered(store.room_of("key").question) == 150
