"""The engine against the better of Golly's two algorithms, stepping only."""

import contextlib
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

from webapp.life.engine.programs import compile_now
from webapp.life.formats import read_pattern
from webapp.life.library import LIBRARY
from webapp.life.limits import MAX_CELLS
from webapp.life.pattern import Pattern
from webapp.life.rules import CONWAY, parse_rule
from webapp.life.universe import Universe

from . import golly

RUNS = 7
PATIENCE = 2  # seconds; by then Golly's other algorithm has long finished


def workloads(seed):
    """Name, cells, rule and generations."""
    classics = {classic.name: read_pattern(classic.rle).cells for classic in LIBRARY}
    for side in (64, 256, 1024, 2048):
        yield f"soup {side}", golly.soup(side, seed), CONWAY, 1000
    yield "R-pentomino", classics["R-pentomino"], CONWAY, 1103
    yield "acorn", classics["Acorn"], CONWAY, 5206
    for power in (4, 6, 9):
        yield "Gosper gun", classics["Gosper glider gun"], CONWAY, 10**power
    yield "soup 256", golly.soup(256, seed), CONWAY, 10**6
    for name in ("HighLife", "Day & Night", "Seeds", "Just Friends"):
        yield f"soup 256, {name}", golly.soup(256, seed), parse_rule(name), 1000


def our_run(cells, rule, generations):
    """A new universe each time, so nothing is remembered. The largest soup is past what a file
    may hold, so the cells are painted on."""
    universe = Universe.of(Pattern([], rule))
    universe.edit(cells, [])
    compile_now(rule.table)
    start = time.perf_counter()
    assert universe.advance(generations)
    return time.perf_counter() - start, universe


def write_for_golly(path, cells, rule):
    width, height = cells.max(axis=0) + 1
    picture = np.full((height, width + 2), ord("b"), np.uint8)
    picture[:, -2:] = list(b"$\n")
    picture[cells[:, 1], cells[:, 0]] = ord("o")
    path.write_bytes(f"x = {width}, y = {height}, rule = {rule}\n".encode() + bytes(picture) + b"!")


def better_algorithm(source, generations):
    seconds = {}
    for algorithm in ("QuickLife", "HashLife"):
        with contextlib.suppress(subprocess.TimeoutExpired):
            seconds[algorithm] = golly.stepping_seconds(algorithm, source, generations, PATIENCE)
    return min(seconds, key=seconds.get, default="QuickLife")


def check(universe, algorithm, source, generations):
    if universe.population > MAX_CELLS:
        last_line = golly.run(algorithm, source, generations).splitlines()[-1]
        assert last_line.endswith(f": {universe.population:,}")
        return "same population"
    target = source.with_name("out.rle")
    golly.run(algorithm, source, generations, "-q", "-q", "-o", target)
    assert golly.same_shape(universe.pattern(), read_pattern(target.read_bytes()))
    return "same cells"


def main() -> None:
    if not golly.INSTALLED:
        print(golly.MISSING)
        return
    seed = random.randrange(10**6)
    print(f"Medians of {RUNS} runs, taken in turn. Soups are half full, from seed {seed}.\n")
    print("| workload | generations | Golly, ms | its algorithm | ours, ms | speed-up | checked |")
    print("| --- | ---: | ---: | --- | ---: | ---: | --- |")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.rle")
        for name, cells, rule, generations in workloads(seed):
            write_for_golly(source, cells, rule)
            algorithm = better_algorithm(source, generations)
            ours, theirs = [], []
            for _ in range(RUNS):
                theirs.append(golly.stepping_seconds(algorithm, source, generations))
                seconds, universe = our_run(cells, rule, generations)
                ours.append(seconds)
            ratio = median(theirs) / median(ours)
            ratios += [ratio] * (rule == CONWAY)
            print(
                f"| {name} | {generations:,} | {1000 * median(theirs):.2f} | {algorithm} "
                f"| {1000 * median(ours):.2f} | {ratio:.1f}x "
                f"| {check(universe, algorithm, source, generations)} |"
            )
    print(
        f"\nUnder Conway's rule the geometric mean is {geometric_mean(ratios):.1f}x "
        f"and the least is {min(ratios):.1f}x."
    )
