"""Golly's command-line program as a peer, and the random soups that both sides are given."""

import re
import resource
import shutil
import subprocess

import numpy as np

INSTALLED = shutil.which("bgolly") is not None
MISSING = "This benchmark compares with Golly. Put its `bgolly` program on the PATH."
SHORT_RUN = 0.003  # seconds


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


def processor_seconds(job, *arguments, **options):
    """What the job gives, and the processor time of the programs that it ran."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = job(*arguments, **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return result, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def stepping_seconds(algorithm, source, generations, timeout=60):
    """From when the pattern has loaded until the last generation.

    bgolly's own clock is exact but includes waiting for a core. So a run long enough to have waited
    is also timed by its processor time less that of only loading, and Golly gets the lower figure.
    """
    output, whole = processor_seconds(
        run, algorithm, source, generations, "-b", "-q", timeout=timeout
    )
    stamps = re.findall(r"^([\d.e-]+) [\d,]+$", output, re.MULTILINE)
    elapsed = float(stamps[-1]) - float(stamps[0])
    if elapsed < SHORT_RUN:
        return elapsed
    _, loading = processor_seconds(run, algorithm, source, 0, "-b", "-q")
    return min(elapsed, whole - loading)


def same_shape(ours, theirs):
    """The same cells wherever they lie, since bgolly saves no position."""
    return np.array_equal(ours.cells - ours.cells[:1], theirs.cells - theirs.cells[:1])
