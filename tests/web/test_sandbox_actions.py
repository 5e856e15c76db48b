"""What the sandbox's script asks of the server."""

import base64
import io
import random
from contextlib import ExitStack
from threading import Event

import numpy as np
import pytest

from webapp.life.formats import read_pattern
from webapp.life.library import LIBRARY
from webapp.life.sandbox import effort
from webapp.life.sandbox.board import MAX_GRID
from webapp.views.sandbox.page import ACTIONS

GLIDER = "bo$2bo$3o!"
GUN = next(classic.rle for classic in LIBRARY if classic.name == "Gosper glider gun")
SCREEN = {"columns": 600, "rows": 400}
ENDLESS = {"rle": "2o$2bo$o!", "rule": "B2/S", "gen": 10**9}


@pytest.fixture
def ask(client):
    def ask(action, **question):
        with client.post(f"/life/do/{action}", json=SCREEN | question) as reply:
            return reply.get_json(force=True)

    return ask


def lit(frame):
    left, top, width, height = frame["box"]
    block = frame["block"]
    bits = np.unpackbits(np.frombuffer(base64.b64decode(frame["bits"]), np.uint8))
    rows = bits.reshape(height // block, -1) if width else []
    return {(left + x * block, top + y * block) for y, x in np.argwhere(rows).tolist()}


@pytest.mark.parametrize("rule", ["Life", "HighLife:T20,15", "Life:P17,9"])
def test_frames_match_downloads_whatever_was_asked_before(client, ask, rule):
    """Downloads use no checkpoints, so this wander shows that checkpoints change nothing."""
    dice = random.Random(rule)
    board = {"rle": "b2o$2o$bo!", "rule": rule, "edit": [], "gen": 0}
    for _ in range(60):
        board["gen"] = max(0, board["gen"] + dice.randint(-8, 10))
        board["edit"] = [edit for edit in board["edit"] if int(edit.split()[0]) <= board["gen"]]
        if dice.random() < 0.4:
            cells = " ".join(f"{dice.randint(-3, 3)},{dice.randint(-3, 3)}" for _ in range(8))
            board["edit"].append(f"{board['gen']} {dice.choice(['live', 'dead'])} {cells}")
        frames = ask("frames", **board, count=5)["frames"]
        download = client.get(
            "/life.rle", query_string=board | {"gen": board["gen"] + len(frames) - 1}
        )
        assert lit(frames[-1]) == set(map(tuple, read_pattern(download.data).cells.tolist()))


def test_a_vast_pattern_comes_at_the_resolution_of_the_screen(ask):
    (whole,) = ask("frames", rle=GUN, gen=10**9)["frames"]
    assert whole["population"] == "166666713"
    assert 200 < whole["box"][3] // whole["block"] <= 401
    (near,) = ask("frames", rle=GUN, gen=10**9, view=[-5, -5, 8, 20])["frames"]
    assert lit(near) == {(0, 4), (1, 4), (0, 5), (1, 5)}


def test_a_vast_viewport_is_refused(ask):
    assert "frames" in ask("frames", columns=MAX_GRID, rows=MAX_GRID)
    assert list(ask("frames", columns=MAX_GRID + 1)["errors"]) == ["columns"]


def test_a_long_pattern_gets_a_name_which_the_server_may_forget(ask):
    first = ask("frames", rle="bo" * 600 + "!")
    assert ask("frames", rle="", name=first["name"]) == first
    assert ask("frames", rle="", name="never seen") == {"forgotten": True}


def test_a_third_heavy_job_is_told_to_wait_while_light_work_goes_on(client, ask):
    def heavy(work):
        work.heavy_if(True)
        work.cancel.wait()

    done = Event()
    jobs = [effort.start(heavy, done) for _ in range(effort.HEAVY_JOBS)]
    with ExitStack() as cleanup:
        cleanup.callback(done.set)
        assert client.get("/life.rle", query_string=ENDLESS).status_code == 503
        assert "busy" in str(ask("frames", **ENDLESS)["errors"])
        assert ask("frames", rle=GLIDER, gen=1)["frames"][0]["population"] == "5"
    assert [job.result() for job in jobs] == [None] * effort.HEAVY_JOBS


def test_hanging_up_cancels_a_jump(client, monkeypatch):
    jobs = []
    submit = effort._workers.submit
    monkeypatch.setattr(
        effort._workers, "submit", lambda work: jobs.append(submit(work)) or jobs[0]
    )
    monkeypatch.setattr(effort, "JUMP_SECONDS", 3600)
    soup = {"rle": "b2o$2o$bo!", "rule": "B2/S:T999,1000", "gen": 10**12}
    client.post("/life/do/frames", json=SCREEN | soup).close()
    assert "stopped" in jobs[0].result(timeout=60)


def test_new_edges_move_a_pattern_rather_than_clip_it(ask):
    board = ask("amend", rle=GLIDER, gen=400, suffix=":T5,5")["board"]
    assert board == {"rle": f"#CXRLE Pos=-1,-1 Gen=400\n{GLIDER}", "rule": "B3/S23:T5,5"}
    assert ask("amend", **board, to="HighLife")["board"]["rule"] == "B36/S23:T5,5"


@pytest.mark.parametrize(
    ("rle", "rule", "cell", "fate"),
    [
        ("3o$3o!", "Life", [1, 0], "is alive with 5 neighbours, too many: it dies"),
        ("3o$3o!", "B3/S3V", [1, 0], "is alive with 3 neighbours: it survives"),
        ("x = 5, y = 5\n$o$o$o!", "Life:T5", [2, 0], "is dead with 3 neighbours: it is born"),
        ("x = 5, y = 5\n$o$o$o!", "Life:P5", [2, 0], "is dead with 0 neighbours: it stays dead"),
    ],
)
def test_fate(ask, rle, rule, cell, fate):
    assert ask("fate", rle=rle, rule=rule, cell=cell)["fate"] == fate


def test_a_lesson_takes_thirty_cells_a_side_and_no_more(client, ask):
    links = ask("carry", rle="30o!")
    assert links["infinite"]["query"] == {"board": "1" * 30, "rule": "B3/S23"}
    assert links["in-place"]["query"] == {"board": "/".join(bit * 30 for bit in "010")}
    assert "at most 30 by 30" in ask("carry", rle="31o!")["infinite"]["reason"]
    assert "Conway" in ask("carry", rle=GLIDER, rule="Seeds")["in-place"]["reason"]


FAR = 4 * 10**15
PLAUSIBLE = {
    "rle": ["", GLIDER, GUN, "o!", f"#CXRLE Pos={FAR},-{FAR} Gen={10**15}\no!", f"o{FAR - 1}bo!"],
    "rule": ["", "Life", "B0/S:T4", "B3/S23:P1,1", "B/S", "B2/SH:T3,50"],
    "gen": [0, 1, 7, 1000],
    "edit": [[], ["0 live 0,0 1,0"], ["1 dead 5,5"], [f"0 live {FAR},{FAR} -{FAR},0"]],
    "view": [None, [0, 0, 10, 10], [-(2**59), 2**59, 2**60, 1], [-FAR, -FAR, 2 * FAR, 2 * FAR]],
    "columns": [1, 300],
    "rows": [1, 300],
    "count": [1, 3],
    "cell": [[0, 0], [2**59, -(2**59)]],
    "guess": ["", "0,0 1,1"],
    "format": ["rle", "cells"],
    "seed": [0, 2**64 - 1],
    "to": [None, "Seeds", "B0/S"],
    "suffix": [None, "", ":T9,9", ":K3"],
    "flip": [None, 0, 511],
}
ODD = [
    None,
    True,
    -1,
    1.5,
    10**30,
    "9" * 5000,
    "²",
    "٣",
    "\0",
    " ",
    "1e3",
    "$!",
    [],
    {},
    ["0 live"],
]
ODD += [[10**30, 0], ["0 live 9999999999999999,0"], "#CXRLE Gen=-1\no!", "9999999o!", "<b>"]


@pytest.mark.parametrize("route", [*(f"/do/{a}" for a in ACTIONS), "", ".rle", "/worksheet"])
def test_no_input_is_a_server_error(client, route):
    dice = random.Random(route)
    statuses = set()
    for _ in range(20 if route == "/do/identify" else 80):
        fields = {
            name: dice.choice(ODD if dice.random() < 0.06 else values)
            for name, values in PLAUSIBLE.items()
        }
        if route == "/do/read":
            text = dice.choice([str(fields["rle"]).encode(), dice.randbytes(9)])
            reply = client.post(f"/life{route}", data={"file": (io.BytesIO(text), "a")})
        elif route.startswith("/do/"):
            reply = client.post(f"/life{route}", json=dice.choice([fields] * 9 + [fields["cell"]]))
        else:
            reply = client.get(f"/life{route}", query_string=fields)
        with reply:
            assert reply.data
            statuses.add(reply.status_code)
    assert statuses == {200, 422}
