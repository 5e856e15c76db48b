"""Golly's command-line program as a peer, and the random soups that both sides are given."""

import re
import shutil
import subprocess

import numpy as np

INSTALLED = shutil.which("bgolly") is not None
MISSING = "This benchmark compares with Golly. Put its `bgolly` program on the PATH."


def soup(side, seed):
    """The cells of a square that is half full, in reading order."""
    return np.argwhere(np.random.default_rng(seed).random((side, side)) < 0.5)[:, ::-1].copy()


def run(algorithm, source, generations, *options, timeout=60):
    """What bgolly prints. One big step suits QuickLife, but would slow HashLife down."""
    step = ["-i", generations] if algorithm == "QuickLife" and generations else []
    command = ["bgolly", "-a", algorithm, "-M", 1000, "-m", generations, *step, *options, source]
    return subprocess.run(
        list(map(str, command)), capture_output=True, text=True, check=True, timeout=timeout
    ).stdout


def stepping_seconds(algorithm, source, generations, timeout=60):
    """By bgolly's own clock, from when the pattern has loaded until the last generation."""
    output = run(algorithm, source, generations, "-b", "-q", timeout=timeout)
    stamps = re.findall(r"^([\d.e-]+) [\d,]+$", output, re.MULTILINE)
    return float(stamps[-1]) - float(stamps[0])


def same_shape(ours, theirs):
    """The same cells wherever they lie, since bgolly saves no position."""
    return np.array_equal(ours.cells - ours.cells[:1], theirs.cells - theirs.cells[:1])
