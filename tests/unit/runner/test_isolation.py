"""Everything aimed at here is set up by the test itself."""

import socket

import pytest

from webapp.runner.runs import run


def test_the_component_imports_nothing(machine):
    assert machine.component.type.imports(machine.engine) == {}


@pytest.mark.parametrize(
    "attempt",
    [
        "print(open({file!r}).read())",
        "import os\nprint(os.read(os.open({file!r}, 0), 99))",
        "import os\nprint(os.listdir({folder!r}))",
        "import os\nos.remove({file!r})",
        "open({file!r}, 'w').write('changed')",
        "import sys\nsys.path.append({folder!r})\nimport private\nprint(private.private)",
    ],
)
def test_a_file_cannot_be_reached(tmp_path, attempt):
    file = tmp_path / "private.py"
    file.write_text("private = 1")
    found = run(attempt.format(file=str(file), folder=str(tmp_path)))
    assert (bool(found.error), found.output, file.read_text()) == (True, "", "private = 1")


def test_the_environment_is_empty(monkeypatch):
    monkeypatch.setenv("ALGOBOARD_TEST_VALUE", "private")
    assert (
        run("import os\nprint(os.getenv('ALGOBOARD_TEST_VALUE'), *os.environ)").output == "None\n"
    )


@pytest.mark.parametrize("module", ["socket", "_socket"])
def test_a_listener_cannot_be_reached(module):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        assert run(f"import {module}\n{module}.socket().connect({listener.getsockname()})").error
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_nothing_is_left_for_the_next_run():
    look = "print(hasattr(builtins, 'left'), math.pi, random.random(), time.time())"
    before = run(f"import builtins\n{look}").output
    changed = run(f"import builtins\nbuiltins.left = math.pi = 3\nrandom.seed(5)\n{look}").output
    assert changed.startswith("True 3 ")
    assert run(f"import builtins\n{look}  # not the cached run").output == before


def test_sleeping_does_not_hold_the_server():
    assert run("time.sleep(10**6)\nprint('awake')").output == "awake\n"
