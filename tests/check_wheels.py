"""`python -m tests.check_wheels`: will pip find a wheel of everything, on each kind of laptop?

pip takes the newest release that is allowed, and compiles it if it has no wheel. So this resolves
the dependencies freely, and then asks for wheels of exactly those releases.
"""

import subprocess
import sys
from itertools import product

from tests.server import CHECKOUT

WINDOWS_ON_ARM, INTEL_MAC = "aarch64-pc-windows-msvc", "x86_64-apple-darwin"
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    WINDOWS_ON_ARM,
    INTEL_MAC,
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
PYTHONS = ["3.11", "3.13", "3.15"]


def resolve(platform, python, *arguments, given=None):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-python-downloads"]
    command += ["--python-platform", platform, "--python-version", python, *arguments]
    return subprocess.run(command, cwd=CHECKOUT, input=given, capture_output=True, text=True)


def fault(platform, python):
    newest = resolve(platform, python, "pyproject.toml")
    wheels = resolve(platform, python, "-", "--no-deps", "--only-binary=:all:", given=newest.stdout)
    for step in newest, wheels:
        if step.returncode:
            return step.stderr
    has_engine = platform != WINDOWS_ON_ARM and (platform != INTEL_MAC or python < "3.14")
    if ("numba==" in wheels.stdout) != has_engine:
        return f"numba should{'' if has_engine else ' not'} be installed."
    return None


faults = [
    f"{platform}, Python {python}: {found}"
    for platform, python in product(PLATFORMS, PYTHONS)
    if (found := fault(platform, python))
]
if faults:
    sys.exit("\n".join(faults))
print(f"Every dependency has a wheel on {len(PLATFORMS)} platforms and {len(PYTHONS)} Pythons.")
