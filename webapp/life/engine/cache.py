"""The folder of compiled code. Another process fills it, so that this one can go on serving.

numba trusts its cache: a damaged file is an error or a crash at every start, and an edit to a
function is missed by callers in other files. So the folder is used only if its checksum, which
covers the sources too, is right. Otherwise it is built again from nothing.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from importlib import import_module
from pathlib import Path

import llvmlite  # type: ignore[import-untyped]
import numba
import platformdirs
from llvmlite import binding

from webapp import background, scratch

config = import_module("numba.core.config")

_LIFE = Path(__file__).parents[1]
_SOURCES = [*sorted(_LIFE.glob("engine/*.py")), _LIFE / "formats/runs.py", _LIFE / "limits.py"]
_CHECKSUM = "checksum"
_BUILDING = "ALGOBOARD_BUILDING_ENGINE"  # set for the process that compiles


def processor() -> tuple[str, str]:
    """The name and features to compile for: this computer's, unless numba is told otherwise."""
    features = config.CPU_FEATURES
    if features is None:
        features = import_module("numba.core.codegen").get_host_cpu_features()
    return config.CPU_NAME or binding.get_host_cpu_name(), features


def prepare() -> bool:
    """Point numba at an intact cache. False if there can be none, so it must compile here."""
    if _BUILDING in os.environ:
        return True
    name = "engine-" + _digest(f"{_LIFE} {sys.version} {processor()}".encode())
    for parent in _parents():
        with suppress(OSError):
            parent.mkdir(parents=True, exist_ok=True)
            # Not TemporaryFile, which on Windows keeps trying in a folder that it may not write to.
            (parent / name).with_suffix(".writable").write_bytes(b"")
            if not _is_intact(parent / name):
                _build_in_subprocess(parent / name)
            if _is_intact(parent / name):
                config.__dict__["CACHE_DIR"] = str(parent / name)
                return True
    return False


def _parents() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen).absolute()
    yield _LIFE / "engine/__pycache__"
    yield platformdirs.user_cache_path("algoboard", appauthor=False)
    with suppress(OSError):
        yield scratch.new_folder()


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def _checksum(folder: Path) -> bytes:
    # numba ignores its cache once a source's time has changed, even if the text has not.
    facts = [numba.__version__, llvmlite.__version__, *(path.stat().st_mtime for path in _SOURCES)]
    files = [*_SOURCES, *sorted(folder.glob("*/*.nb?"))]
    return _digest(b"".join([repr(facts).encode(), *map(Path.read_bytes, files)])).encode()


def _is_intact(folder: Path) -> bool:
    try:
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _build_in_subprocess(folder: Path) -> None:
    draft = folder.with_suffix(f".{os.getpid()}")
    environment = os.environ | {_BUILDING: "1", "NUMBA_CACHE_DIR": str(draft)}
    background.start(__name__, draft, folder, env=environment).communicate()


def _build(draft: Path, folder: Path) -> None:
    """Compile into the draft and then rename it, since other servers may be doing the same."""
    try:
        import_module(".text", __package__)
        import_module(".simulation", __package__)
        (draft / _CHECKSUM).write_bytes(_checksum(draft))
        if not _is_intact(folder):
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


if __name__ == "__main__":
    _build(*map(Path, sys.argv[1:]))
