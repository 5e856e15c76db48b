import os
import shutil
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path

import pytest

from webapp.life import loader
from webapp.life.engine import cache

ROOT = Path(__file__).parents[3]


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | environment, text=True)


def test_without_numba_all_but_the_engine_works_and_it_says_what_it_needs():
    output = python("""
import importlib, pkgutil, sys, webapp.life
sys.modules["numba"] = None
for module in pkgutil.walk_packages(webapp.life.__path__, "webapp.life."):
    if ".engine." not in module.name:
        importlib.import_module(module.name)
from webapp.life import formats, loader, universe
glider = formats.read_pattern(".O\\n..O\\nOOO")
try:
    universe.Universe.of(glider)
except loader.EngineUnavailableError as error:
    print(formats.rle_body(glider.cells), loader.status().value, error)
""")
    assert output.startswith(
        "bo$2bo$3o! unavailable The Life sandbox needs the Python package numba"
    )


def test_while_it_compiles_a_caller_need_not_wait(monkeypatch):
    loader.require()
    monkeypatch.setattr(loader, "_loaded", Future())
    assert loader.status() is loader.Status.COMPILING
    with pytest.raises(loader.EngineCompilingError):
        loader.require(0)


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """The folders that were built. A build here copies the real cache, to be quick."""
    loader.require()
    real, built = cache.config.CACHE_DIR, []

    def build(folder):
        built.append(folder)
        shutil.copytree(real, folder, dirs_exist_ok=True)

    monkeypatch.setattr(cache, "_build_in_subprocess", build)
    monkeypatch.setattr(cache.config, "CACHE_DIR", real)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return built


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-9] + b"\xff" + data[-8:]])
def test_a_damaged_cache_is_built_again_and_a_sound_one_is_not(builds, ending, damage):
    assert cache.prepare()
    assert cache.prepare()
    (folder,) = builds
    victim = next(folder.glob(f"*/*.{ending}"))
    victim.write_bytes(damage(victim.read_bytes()))
    assert cache.prepare()
    assert builds == [folder, folder]


def test_a_folder_that_cannot_be_written_is_passed_over(builds, tmp_path, monkeypatch):
    (file := tmp_path / "file").touch()
    monkeypatch.setattr(cache, "_parents", lambda: [file / "cache", tmp_path / "next"])
    assert cache.prepare()
    assert [folder.parent for folder in builds] == [tmp_path / "next"]
    monkeypatch.setattr(cache, "_parents", lambda: [file / "cache"])
    assert not cache.prepare()


def test_another_process_compiles_it_even_for_a_processor_without_wide_vectors(tmp_path):
    output = python(
        """
from tests.unit.life.boards import CLASSICS, universe_of
print(universe_of(CLASSICS["Acorn"], generations=5206).population)
from webapp.life.engine import hashlife, vectors
print(vectors.LANES, sum(hashlife.leap.stats.cache_misses.values()))
""",
        NUMBA_CACHE_DIR=str(tmp_path),
        NUMBA_CPU_NAME="generic",
        NUMBA_CPU_FEATURES="",
    )
    assert output.split() == ["633", "2", "0"]
