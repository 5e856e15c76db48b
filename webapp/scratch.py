"""Private folders that last as long as this process, for when nowhere else can be written."""

import atexit
import shutil
import tempfile
from pathlib import Path

_folders: list[str] = []


def new_folder() -> Path:
    _folders.append(name := tempfile.mkdtemp(prefix="algoboard-"))
    return Path(name)


@atexit.register
def remove_folders() -> None:
    for name in _folders:
        shutil.rmtree(name, ignore_errors=True)
