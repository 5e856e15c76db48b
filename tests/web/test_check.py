"""`POST <lesson>/check` and `algoboard check`."""

import csv
import subprocess
from io import BytesIO

import pytest

from tests.server import ALGOBOARD, CHECKOUT
from tests.unit.checking import solutions
from tests.unit.runner.conftest import machine  # noqa: F401
from webapp.runner import runs, session
from webapp.teaching.checking import trials

RIGHT = solutions.REVERSALS
WRONG = "def rotate(items, k):\n    # é\n    items = items[-k:] + items[:-k]\n"


def test_a_wrong_answer_has_the_documented_fields(client):
    reply = client.post("/rotate/vector/check", data={"code": WRONG})
    found = reply.json
    assert found.pop("link").startswith("/rotate/vector?write=1&items=1%2C2&k=1&step=2&code=def")
    assert "items[:]" in found.pop("message")
    assert (reply.status_code, found) == (
        200,
        {
            "verdict": "wrong",
            "input": {"items": "1,2", "k": "1"},
            "expected": [2, 1],
            "got": [1, 2],
            "line": 3,
            "in_place": None,
        },
    )


def test_an_uploaded_file_is_checked_and_fields_that_do_not_apply_are_null(client):
    file = BytesIO(RIGHT.replace("\n", "\r\n").encode("utf-8-sig")), "rotate.py"
    found = client.post("/rotate/vector/check", data={"code": file}).json
    assert (found["verdict"], found["in_place"]) == ("right", True)
    assert {name for name in found if found[name] is None} == {
        *("input", "expected", "got", "line", "link")
    }


def test_no_code_and_no_such_exercise_are_refused(client):
    assert "named code" in client.post("/tictactoe/check", json={"code": ""}).json["errors"]["code"]
    assert client.post("/rotate/nothing/check", data={"code": ""}).status_code == 404


def test_a_full_queue_is_no_verdict(client, monkeypatch):
    full = session.Queue(running=1, waiting=-1)
    for module in runs, trials:
        monkeypatch.setattr(module, "QUICK", full)
    reply = client.post("/rotate/vector/check", data={"code": RIGHT + "# busy"})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "1")
    monkeypatch.undo()
    reply = client.post("/rotate/vector/check", data={"code": RIGHT + "# busy"})
    assert reply.json["verdict"] == "right"


def algoboard_check(*arguments):
    command = [*ALGOBOARD, "check", *map(str, arguments)]
    return subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, timeout=120)


def test_homework_is_tabulated_and_one_bad_file_does_not_stop_the_rest(tmp_path):
    files = {
        "=1+1.py": WRONG.encode(),
        "a/Zoë.PY": RIGHT.encode("utf-8-sig"),
        "a/._Zoë.py": b"\0\5",
        "binary.py": bytes(range(256)),
        "endless.py": b"def rotate(a, k):\n    while True: pass",
        "huge.py": b"#" * 10**6,
        "latin.py": f"# coding: latin-1\n{WRONG}".encode("latin-1"),
        "loud.py": b"def rotate(a, k): raise ValueError('\\x1b[2J')",
        "notes.txt": b"",
    }
    (tmp_path / "a").mkdir()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = algoboard_check("rotate/vector", tmp_path, "--csv", tmp_path / "marks.csv")
    assert (done.returncode, "Checked 7 of 7" in done.stderr) == (0, True)
    assert "7 checked: 3 error, 2 wrong, 1 right, 1 too_slow" in done.stdout
    assert "\x1b" not in done.stdout
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert [row[:3] for row in rows[1:4]] == [
        ["'=1+1.py", "wrong", "items = 1,2; k = 1"],
        ["a/Zoë.PY", "right", ""],
        ["binary.py", "error", ""],
    ]
    assert rows[1][3].startswith("http://127.0.0.1:8000/rotate/vector?write=1&items=1%2C2&k=1")


@pytest.mark.parametrize(
    ("lesson", "folder", "words"),
    [
        ("rotate", "", "Choose from life/in-place"),
        ("tictactoe", "missing", "no folder called"),
        ("/tictactoe", "", "no .py files"),
    ],
)
def test_the_command_says_what_is_missing(tmp_path, lesson, folder, words):
    done = algoboard_check(lesson, tmp_path / folder)
    assert (done.returncode, words in done.stderr) == (1, True)
