"""The engine against the better of Golly's two algorithms: stepping only, by processor time."""

import contextlib
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
from llvmlite.binding import get_host_cpu_features

from webapp.life.formats import read_pattern
from webapp.life.library import LIBRARY
from webapp.life.limits import MAX_CELLS
from webapp.life.pattern import Pattern
from webapp.life.rules import CONWAY, Rule, parse_rule
from webapp.life.universe import Universe

from . import golly

RUNS = 7
PATIENCE = 1.5  # seconds; by then Golly's other algorithm has usually finished
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi2,+popcnt,+fma"}

# A pattern from the library or a soup's side, the rule, and the generations.
CONWAY_WORKLOADS = [
    *((side, "Life", 1000) for side in (64, 256, 1024, 2048)),
    ("R-pentomino", "Life", 1103),
    ("Acorn", "Life", 5206),
    *(("Gosper glider gun", "Life", 10**power) for power in (4, 6, 9)),
    (256, "Life", 10**6),
]
OTHER_RULES = [
    *("HighLife", "Day & Night", "Seeds", "Maze", "B2/S34H", "B3/S2-i34q", "Just Friends"),
    *("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "a random table"),  # the largest circuits
]
RANDOM_RULE = Rule(b"\0" + bytes(random.Random(1).choices((0, 1), k=511)))


def cells_for(pattern, seed):
    if isinstance(pattern, int):
        return golly.soup(pattern, seed)
    return read_pattern(next(classic.rle for classic in LIBRARY if classic.name == pattern)).cells


def our_run(cells, rule, generations):
    """A new universe each time, so nothing is remembered. The largest soup is past what a file
    may hold, so the cells are painted on."""
    from webapp.life.engine.programs import compile_now

    compile_now(rule.table)
    universe = Universe.of(Pattern([], rule))
    universe.edit(cells, [])
    start = time.thread_time()
    assert universe.advance(generations)
    return time.thread_time() - start, universe


def write_for_golly(path, cells, rule):
    width, height = cells.max(axis=0) + 1
    picture = np.full((height, width + 2), ord("b"), np.uint8)
    picture[:, -2:] = list(b"$\n")
    picture[cells[:, 1], cells[:, 0]] = ord("o")
    path.write_bytes(f"x = {width}, y = {height}, rule = {rule}\n".encode() + bytes(picture) + b"!")


def better_algorithm(source, generations):
    """The likelier one goes first, so that a busy machine cannot time out both."""
    likelier, other = ["QuickLife", "HashLife"][:: 1 if generations < 10**4 else -1]
    seconds = golly.stepping_seconds(likelier, source, generations)
    with contextlib.suppress(subprocess.TimeoutExpired):
        if golly.stepping_seconds(other, source, generations, PATIENCE) < seconds:
            return other
    return likelier


def check(universe, algorithm, source, generations):
    if universe.population > MAX_CELLS:
        last_line = golly.run(algorithm, source, generations).splitlines()[-1]
        assert last_line.endswith(f": {universe.population:,}")
    else:
        target = source.with_name("out.rle")
        golly.run(algorithm, source, generations, "-q", "-q", "-o", target)
        assert golly.same_shape(universe.pattern(), read_pattern(target.read_bytes()))


def compare(pattern, rule_name, generations, seed, source):
    """Print one row, and give its speed-up."""
    rule = RANDOM_RULE if rule_name == OTHER_RULES[-1] else parse_rule(rule_name)
    algorithm, ours, theirs = None, [], []
    for run in range(RUNS):
        cells = cells_for(pattern, seed + run)
        write_for_golly(source, cells, rule)
        algorithm = algorithm or better_algorithm(source, generations)
        theirs.append(golly.stepping_seconds(algorithm, source, generations))
        seconds, universe = our_run(cells, rule, generations)
        ours.append(seconds)
    check(universe, algorithm, source, generations)
    ratio = median(np.divide(theirs, ours))
    name = f"soup {pattern}" if isinstance(pattern, int) else pattern
    print(
        f"| {name}{f', {rule_name}' * (rule != CONWAY)} | {generations:,} "
        f"| {1000 * median(theirs):.2f} | {algorithm} | {1000 * median(ours):.2f} | {ratio:.1f}x |",
        flush=True,
    )
    return ratio


def table(workloads, seed):
    print("| workload | generations | Golly, ms | its algorithm | ours, ms | speed-up |")
    print("| --- | ---: | ---: | --- | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        ratios = [compare(*workload, seed, Path(folder, "in.rle")) for workload in workloads]
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x.\n")


def main() -> None:
    if not golly.INSTALLED:
        print(golly.MISSING)
        return
    seed, features = random.randrange(10**6), get_host_cpu_features()
    print(f"Medians of {RUNS} runs in turn, each on a new half-full soup, from seed {seed}.")
    print("Each last result is checked against Golly's.\n")
    targets = {"AVX2": AVX2} if features.get("avx2") else {"this processor": {}}
    if features.get("avx512f"):
        targets["AVX-512"] = {}
    for name, settings in targets.items():
        print(f"### Compiled for {name}\n", flush=True)
        # A process compiles for one kind of processor only.
        command = [sys.executable, "-m", __spec__.name, str(seed)]
        subprocess.run(command, env=os.environ | settings, check=True)


if __name__ == "__main__":
    table(CONWAY_WORKLOADS, int(sys.argv[1]))
    table([(256, name, 1000) for name in OTHER_RULES], int(sys.argv[1]))
