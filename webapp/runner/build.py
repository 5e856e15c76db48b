"""Build the runner: snapshot CPython with the guest in it, then compile that for this processor.

It takes some 20 seconds and 400 MB, so `loader` runs this module as another process.
"""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import wasmtime
from filelock import FileLock
from wasmtime.component import Component

PACKAGE = Path(__file__).parents[1]
TRACER = "trace", "tracer", "instrument", "heap", "scopes"
SOURCES = [
    PACKAGE / "runner/limits.py",
    *sorted(PACKAGE.glob("runner/guest/*.py")),
    *(PACKAGE / f"tracing/{name}.py" for name in TRACER),
]
WORLD = "package algoboard:runner; world runner { export run: func(request: string) -> string; }"
STACK_BYTES = 2 * 2**20  # the most that wasmtime allows; functools.cache takes some for each call
KEPT_BUILDS = 4  # other installed versions share the folder


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK_BYTES
    return wasmtime.Engine(config)


def file_name() -> str:
    """It changes whenever anything that goes into the build does."""
    digest = blake2b(f"{version('wasmtime')} {version('componentize-py')}".encode(), digest_size=8)
    for path in Path(__file__), *SOURCES:
        digest.update(path.read_bytes())
    return f"{digest.hexdigest()}.cwasm"


def snapshot(folder: Path) -> Path:
    for source in SOURCES:
        copy = folder / "guest" / source.relative_to(PACKAGE.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    (folder / "guest/app.py").write_text("from webapp.runner.guest.main import WitWorld")
    (folder / "world.wit").write_text(WORLD)
    # An empty environment, or componentize-py would offer the guest this one's packages.
    (folder / "empty/lib/site-packages").mkdir(parents=True)
    script = "import componentize_py; componentize_py.script()"
    arguments = ["-d", "world.wit", "componentize", "--stub-wasi", "-p", "guest", "app"]
    environment = os.environ | {"VIRTUAL_ENV": str(folder / "empty")}
    subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=folder,
        env=environment,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return folder / "index.wasm"


def report(stage: str) -> None:
    with suppress(OSError):  # the server has gone, but the next one will want the build
        print(stage, flush=True)


def build(target: Path) -> None:
    """Write the file whole or not at all."""
    with FileLock(target.with_suffix(".lock")):
        if target.exists():  # another server has just built it
            return
        with TemporaryDirectory(prefix="algoboard-") as folder:
            report("snapshot")
            component = snapshot(Path(folder)).read_bytes()
        report("compile")
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would hold it until this is done
        compiled = Component(new_engine(), component).serialize()
        with target.with_suffix(".draft").open("wb") as draft:
            draft.write(compiled)
            draft.flush()
            os.fsync(draft.fileno())
        target.with_suffix(".draft").replace(target)
    for old in sorted(target.parent.glob("*.cwasm"), key=os.path.getmtime)[:-KEPT_BUILDS]:
        with suppress(OSError):  # Windows keeps one that is in use
            old.unlink()
            old.with_suffix(".lock").unlink()


if __name__ == "__main__":
    build(Path(sys.argv[1]))
