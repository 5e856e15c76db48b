"""Long builds, in a process of low priority, so that the room is served first."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

NICENESS = 10


def start(module: str, *arguments: Path, **options: Any) -> subprocess.Popen[str]:
    """Run one of our modules as a program. Its output and its errors both come on `stdout`."""
    process = subprocess.Popen(
        [sys.executable, "-m", module, *arguments],
        cwd=Path(__file__).parents[1],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        **options,
    )
    if sys.platform != "win32":
        with suppress(OSError):  # it has ended, or we are nicer than this already
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process
