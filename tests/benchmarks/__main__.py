"""`python -m tests.benchmarks [NAME ...]` prints each benchmark as Markdown."""

import os
import platform
import sys
from importlib import import_module

from llvmlite.binding import get_host_cpu_name

USUAL = [
    "start",
    "lessons",
    "pictures",
    "paint",
    "play",
    "pointer",
    "classroom",
    "rooms",
    "limits",
    "engine",
    "files",
    "own_code",
]
ON_REQUEST = ["soak"]

names = sys.argv[1:] or USUAL
if unknown := set(names) - {*USUAL, *ON_REQUEST}:
    sys.exit(f"No benchmark is called {unknown.pop()}. Choose from {' '.join(USUAL + ON_REQUEST)}.")
print(f"{os.cpu_count()} cores ({get_host_cpu_name()}), Python {platform.python_version()}")
for name in names:
    benchmark = import_module(f".{name}", __package__)
    print(f"\n## {name}\n\n{benchmark.__doc__}\n", flush=True)
    benchmark.main()
