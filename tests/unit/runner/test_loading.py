import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import platformdirs
import pytest

from webapp.runner import build, limits, loader, runs, session


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    return tmp_path / "runner"


def builds_by(monkeypatch, script):
    """Stand a quick script in for the real build. It is given the target's path."""
    popen = subprocess.Popen
    monkeypatch.setattr(
        subprocess,
        "Popen",
        lambda command, **options: popen([sys.executable, "-c", script, command[-1]], **options),
    )


def test_a_damaged_build_is_made_again_and_shows_progress_meanwhile(tmp_path, monkeypatch, request):
    good = shutil.copy(loader.private_folder() / build.file_name(), tmp_path / "good")
    folder, go = request.getfixturevalue("cache"), tmp_path / "go"
    folder.mkdir(0o700)
    (folder / build.file_name()).write_bytes(b"damaged")
    builds_by(
        monkeypatch,
        f"import os, sys, time\nprint('compile', flush=True)\n"
        f"while not os.path.exists({str(go)!r}): time.sleep(0.01)\n"
        f"os.replace({str(good)!r}, sys.argv[1])",
    )
    fresh = loader.Loader()
    try:
        while fresh.status().stage < 2:
            with pytest.raises(loader.RunnerStartingError):
                fresh.require(0.01)
    finally:
        go.touch()
    assert fresh.require()
    assert fresh.status() == loader.READY


def test_a_build_that_fails_says_why(cache, monkeypatch, caplog):
    builds_by(monkeypatch, "raise SystemExit('the disk is full')")
    with pytest.raises(loader.RunnerUnavailableError, match="could not be prepared"):
        loader.Loader().require()
    assert "the disk is full" in caplog.text


def test_without_its_packages_it_says_what_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    with pytest.raises(loader.RunnerUnavailableError, match="pip install wasmtime componentize-py"):
        loader.Loader().require()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_a_folder_that_others_can_write_to_is_not_used(cache):
    assert (loader.private_folder(), cache.stat().st_mode & 0o777) == (cache, 0o700)
    cache.chmod(0o777)
    assert loader.private_folder() != cache


def test_while_endless_programs_fill_their_queue_others_still_run(monkeypatch):
    queue, started, release = session.Queue(running=1, waiting=0), Event(), Event()
    monkeypatch.setattr(runs, "UNPROVEN", queue)
    endless = "while True: 'waiting its turn'"
    with ThreadPoolExecutor() as pool:
        pool.submit(queue.run, lambda _: started.set() or release.wait(30))
        started.wait(30)
        try:
            assert runs.run("print('not held up')").output == "not held up\n"
            with pytest.raises(loader.RunnerBusyError):
                runs.run(endless)
        finally:
            release.set()
    assert runs.run(endless).error.message == limits.TOO_LONG


ENDLESS_COMPILE = """
import pathlib, sys
from webapp.runner import build
build.snapshot = lambda folder: pathlib.Path(build.__file__)
build.Component = lambda *_: print("native", flush=True) or sum(range(10**13))
build.build(pathlib.Path(sys.argv[1]))
"""


def test_ctrl_c_ends_a_build_that_is_in_native_code(tmp_path):
    command = [sys.executable, "-c", ENDLESS_COMPILE, tmp_path / "runner.cwasm"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "native\n" in process.stdout
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=20) == -signal.SIGINT
        finally:
            process.kill()
