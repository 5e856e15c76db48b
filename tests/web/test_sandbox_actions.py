"""What the sandbox's script asks of the server."""

import base64
import io
import random
import re
from threading import Event, Timer
from urllib.parse import unquote

import numpy as np
import pytest

from webapp.life import loader
from webapp.life.formats import read_pattern
from webapp.life.library import LIBRARY
from webapp.life.sandbox import jobs
from webapp.life.sandbox.board import MAX_GRID

GLIDER = "bo$2bo$3o!"
GUN = next(classic.rle for classic in LIBRARY if classic.name == "Gosper glider gun")
FIGURE_EIGHT = "2o$2obo$4bo$bo$2bob2o$4b2o!"
SCREEN = {"columns": 600, "rows": 400}
ENDLESS = {"rle": "2o$2bo$o!", "rule": "B2/S", "gen": 10**9}


@pytest.fixture(autouse=True)
def engine():
    """The script's routes do not wait for it."""
    loader.require()


@pytest.fixture
def ask(client):
    def ask(action, **question):
        with client.post(f"/life/do/{action}", json=SCREEN | question) as reply:
            return reply.get_json(force=True) if "json" in reply.mimetype else reply.text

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


@pytest.fixture
def full_queue():
    """Every slot for a heavy job is taken."""

    def heavy(budget):
        jobs.require_full(budget)
        budget.cancel.wait()

    done = Event()
    running = [jobs.start(heavy, done) for _ in range(jobs.HEAVY_JOBS)]
    yield done
    done.set()
    assert [job.result() for job in running] == [None] * jobs.HEAVY_JOBS


STROKES = {
    "rle": "",
    "rule": "Life:T8192",
    "edit": [f"{gen} live -4096,-4096 4095,4095 0,{gen % 99}" for gen in range(5000)],
    "gen": 5000,
}
# A few lines that stand for 262,144 cells.
MACROCELL = "[M2]\n" + "********$" * 8 + "".join(f"\n{n}" + f" {n - 3}" * 4 for n in range(4, 10))


def test_heavy_work_of_every_kind_waits_its_turn(client, ask, full_queue, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENT_SECONDS", 0)
    assert client.get("/life.rle", query_string=ENDLESS).status_code == 503
    assert client.get("/life.rle", query_string={"rle": MACROCELL, "gen": 99}).status_code == 503
    assert "busy" in str(ask("frames", **STROKES)["errors"])
    for action in "frames", "graph", "identify", "links":
        assert "busy" in str(ask(action, **ENDLESS)["errors"])


def test_a_download_waits_for_a_slot_since_it_cannot_ask_again(client, full_queue, monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_SECONDS", 0)
    Timer(0.5, full_queue.set).start()  # later than the page's own requests would wait
    assert "Gen=4" in client.get("/life.rle", query_string={"rle": GLIDER, "gen": 4}).text


def test_light_work_goes_on_while_the_queue_is_full(client, ask, full_queue, monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_SECONDS", 60)  # however busy this computer is
    assert ask("frames", rle=GLIDER, gen=1)["frames"][0]["population"] == "5"


def test_the_page_reads_its_pattern_within_the_budget(client, full_queue, monkeypatch):
    """With no time to spare, a fault in the pattern is left for the frames to report."""
    monkeypatch.setattr(jobs, "QUICK_SECONDS", 0)
    assert client.get("/life", query_string={"rle": "3o?!"}).status_code == 200


def test_a_stroke_at_each_generation_stops_with_the_budget(ask, monkeypatch):
    monkeypatch.setattr(jobs, "JUMP_SECONDS", 0.3)
    reply = ask("frames", **STROKES)
    assert reply["stopped"].startswith(f"Stopped at generation {reply['gen']:,},")
    assert reply["gen"] < STROKES["gen"]


@pytest.mark.parametrize("board", [STROKES, ENDLESS | {"rule": "B2/S:T999,1000"}])
def test_hanging_up_cancels_a_jump(client, monkeypatch, board):
    started, start = [], jobs.start
    monkeypatch.setattr(jobs, "start", lambda *args: started.append(start(*args)) or started[0])
    monkeypatch.setattr(jobs, "JUMP_SECONDS", 3600)
    client.post("/life/do/frames", json=SCREEN | board | {"gen": 10**12}).close()
    error = started[0].exception(timeout=60)
    assert error.reason == "cancel" if error else "stopped" in started[0].result()


@pytest.mark.parametrize(("field", "limit"), [("rule", "300"), ("rle", "8 MiB"), ("edit", "8 MiB")])
def test_padding_is_refused_by_its_length(ask, field, limit):
    padded = "Life" + " " * 2**23
    errors = ask("frames", **{field: [padded] if field == "edit" else padded})["errors"]
    assert limit in errors[field]


def test_compacting_keeps_the_board_at_every_generation(client, ask):
    dice, compacted = random.Random(3), 0
    for _ in range(20):
        edits = [
            f"{gen} {dice.choice(['live', 'live', 'dead'])} "
            + " ".join(f"{dice.randint(-4, 4)},{dice.randint(-4, 4)}" for _ in range(20))
            for gen in sorted(dice.choices(range(3), k=5))
        ]
        board = {"rle": GLIDER, "edit": edits, "gen": dice.choice([0, 2])}
        compact = ask("frames", **board).get("compact", {})
        compacted += bool(compact)
        for gen in range(board["gen"] + 1):
            before, after = (
                client.get("/life.rle", query_string=each | {"gen": gen}).text
                for each in (board, board | compact)
            )
            assert before == after
    assert compacted > 15


def graph_of(ask, **board):
    """The caption's number, and the heights of the line's points and of the dots."""
    html = ask("graph", **board)
    caption = re.search(r"(peak|highest seen) ([\d,]+)", html)[0]
    line, dots = (re.search(rf'"{name}" d="([^"]*)"', html)[1] for name in ("line", "dots"))
    return caption, *({float(y) for y in re.findall(r" ([\d.]+)", d)} for d in (line, dots))


def test_the_graph_counts_every_generation_where_it_can(ask):
    assert graph_of(ask, rle="b2o$2o$bo!", gen=500)[2] == set()
    assert graph_of(ask, rle="b2o$2o$bo!", gen=1103)[0] == "peak 319"
    assert graph_of(ask, rle="b2o$2o$bo!", gen=2)[0] == "peak 7"
    caption, heights, dots = graph_of(ask, rle=FIGURE_EIGHT, gen=2000)
    assert (caption, dots) == ("peak 26", set())
    assert {0, round(100 * (1 - 12 / 26), 1)} <= heights


def test_the_graph_counts_strokes(ask):
    edits = ["3 live 10,10 20,20 30,30", "5 dead 1,0"]
    caption, heights, _ = graph_of(ask, rle="3o!", edit=edits, gen=7)
    assert (caption, heights) == ("peak 6", {0, 50, 66.7, 100})


def test_samples_are_called_samples_and_show_an_oscillation(ask):
    caption, _, dots = graph_of(ask, rle=FIGURE_EIGHT, gen=2**30)
    assert caption == "highest seen 26"
    assert len(dots) > 3


def test_identify_says_when_a_board_died(ask):
    assert ask("identify", rle="6bo$2o$bo3b3o!", gen=500) == "died at 130"
    assert ask("identify", rle="2o$2o!", edit=["7 dead 0,0 1,1"], gen=20) == "died at 8"


def test_a_toggle_changes_its_own_count_and_no_other(ask):
    flipped = ask("flip", rle="o!", flip=0b111_000_000)["board"]
    counts = ask("frames", **flipped)["about"]["counts"]
    assert {count: share for count, share in counts.items() if share != "none"} == {
        "B3": "some",
        "S2": "all",
        "S3": "all",
    }
    more = ask("count", **flipped, count="B6", lives=True)["board"]
    assert ask("flip", **more, flip=0b111_000_000)["board"]["rule"] == "B36/S23"
    assert ask("count", rule="B1/S1V", count="S2", lives=True)["board"]["rule"] == "B1/S12V"


def test_new_edges_move_a_pattern_rather_than_clip_it(ask):
    board = ask("edges", rle=GLIDER, gen=400, kind="T", width="5", height="5")["board"]
    assert board == {"rle": f"#CXRLE Pos=-1,-1 Gen=400\n{GLIDER}", "rule": "B3/S23:T5,5"}
    assert ask("rule", **board, to="HighLife")["board"]["rule"] == "B36/S23:T5,5"


@pytest.mark.parametrize(
    ("rle", "rule", "cell", "fate"),
    [
        ("3o$3o!", "Life", [1, 0], "A live cell with 5 live neighbours has too many"),
        ("3o$3o!", "B3/S3V", [1, 0], "3 live neighbours that this rule counts lives on"),
        ("x = 5, y = 5\n$o$o$o!", "Life:T5", [2, 0], "3 live neighbours is born"),
        ("x = 5, y = 5\n$o$o$o!", "Life:P5", [2, 0], "0 live neighbours stays dead"),
    ],
)
def test_fate(ask, rle, rule, cell, fate):
    assert fate in ask("fate", rle=rle, rule=rule, cell=cell)


def carried(ask, destination, **board):
    reply = ask(f"links/{destination}", **board)
    return unquote(reply["href"].partition("?")[2]) if "href" in reply else reply["errors"]["rle"]


def test_a_lesson_takes_thirty_cells_a_side_and_no_more(ask):
    assert carried(ask, "infinite", rle="30o!") == f"board={'1' * 30}&rule=B3/S23"
    assert carried(ask, "in-place", rle="30o!") == "board=" + "/".join(bit * 30 for bit in "010")
    assert "at most 30 by 30" in carried(ask, "infinite", rle="31o!")
    assert "Conway" in carried(ask, "in-place", rle=GLIDER, rule="Seeds")


def test_a_lesson_never_changes_the_edges_without_saying_so(ask):
    for lesson in "in-place", "infinite":
        assert "cannot wrap" in carried(ask, lesson, rle=GLIDER, rule="Life:T10", gen=16)
    assert "no edges" in carried(ask, "infinite", rle="3o!", rule="Life:P3")
    assert carried(ask, "in-place", rle="3o!", rule="Life:P3") == "board=000/111/000"
    assert "bounded board of" not in ask("links", rle="3o!", rule="Life:P3")
    assert "on a bounded board of 5 by 3" in ask("links", rle="3o!")


FAR = 4 * 10**15
PLAUSIBLE = {
    "rle": ["", GLIDER, GUN, "o!", f"#CXRLE Pos={FAR},-{FAR} Gen={10**15}\no!", f"o{FAR - 1}bo!"],
    "rule": ["", "Life", "B0/S:T4", "B3/S23:P1,1", "B/S", "B2/SH:T3,50"],
    "gen": [0, 1, 7, 1000],
    "edit": [[], ["0 live 0,0 1,0"], ["1 dead 5,5 2o$o!"], [f"0 live {FAR},{FAR} -{FAR},0"]],
    "view": [None, [0, 0, 10, 10], [-(2**59), 2**59, 2**60, 1], [-FAR, -FAR, 2 * FAR, 2 * FAR]],
    "columns": [1, 300],
    "rows": [1, 300],
    "count": [1, 3],
    "cell": [[0, 0], [2**59, -(2**59)]],
    "guess": ["", "0,0 1,1"],
    "format": ["rle", "cells"],
    "seed": [0, 2**64 - 1],
    "to": ["Seeds", "B0/S", "Life:K3"],
    "kind": ["", "P", "T"],
    "width": ["9", "0"],
    "height": ["9"],
    "flip": [0, 511],
    "lives": [True, False],
    "piece": [GLIDER, GUN],
    "box": [[0, 0, 1, 1], [-9, -9, 20, 20], [-(2**59), -(2**59), 2**60, 2**60]],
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


ACTIONS = "frames open open-alone soup rule count flip edges graph identify fate check save links"
ACTIONS += " select paste"
ROUTES = [*(f"/do/{action}" for action in ACTIONS.split()), "", ".rle", ".svg", "/worksheet"]


@pytest.mark.parametrize("route", ROUTES)
def test_no_input_is_a_server_error(client, route):
    dice = random.Random(route)
    statuses = set()
    for _ in range(20 if route == "/do/identify" else 50):
        fields = {
            name: dice.choice(ODD if dice.random() < 0.06 else values)
            for name, values in PLAUSIBLE.items()
        }
        if route == "/do/count":
            fields["count"] = dice.choice(["B0", "B3", "S8"])
        if route in ("/do/open", "/do/paste"):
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
