"""What the whole trace says about one container. Get each with `replay.derive`."""

from bisect import bisect_right
from collections import Counter
from typing import Any

from webapp.teaching.own_code.survey import Names, Survey
from webapp.tracing.replay import Replay, key_of, ref_of
from webapp.tracing.trace import SEQUENCES, Value

SAMPLED = 201  # rows, and cells of each


def cell_values(replay: Replay, container: int, upto: int) -> Counter[Any]:
    found: Counter[Any] = Counter()
    for value in replay.entries(container, upto)[:SAMPLED]:
        row = ref_of(value)
        if row is not None and replay.trace.containers[row][0] in SEQUENCES:
            value = replay.entries(row, upto)[:SAMPLED]
        found.update(map(key_of, value if type(value) in (list, tuple) else [value]))
    return found


def is_rearranged(replay: Replay, container: int) -> bool:
    """It ends with the items that it began with, so its writes are taken to be moves."""
    first, last = (cell_values(replay, container, n) for n in (0, len(replay.trace.changes)))
    return len(first) > 1 and first == last


def starts_uniform(replay: Replay, container: int) -> bool:
    return len(cell_values(replay, container, 0)) == 1


def ends_binary(replay: Replay, container: int) -> bool:
    return cell_values(replay, container, len(replay.trace.changes)).keys() <= {0, 1}


def first_reads(replay: Replay) -> dict[tuple[int, int], int]:
    """The position in the log of reads at which each item of each list is first read."""
    reads = replay.trace.reads
    pairs = zip(reversed(reads), range(len(reads) - 1, -1, -1), strict=True)
    return {(container, key): at for (container, key), at in pairs if type(key) is int}


def first_uses(replay: Replay, row: int) -> list[tuple[int, int]]:
    """For each index that is written, the step that first reads or writes it. Latest first."""
    changes, reads = replay.derive(totals)
    read_at, never = replay.derive(first_reads), reads[-1]
    uses = [
        (min(bisect_right(changes, at), bisect_right(reads, read_at.get((row, col), never))), col)
        for at, col in replay.first_writes(row)
    ]
    return sorted(uses, reverse=True)


def totals(replay: Replay) -> tuple[list[int], list[int]]:
    """How many changes and how many reads there have been by each step."""
    return [step[4] for step in replay.trace.steps], [step[5] for step in replay.trace.steps]


def scope_at_first_write(replay: Replay, table: int) -> dict[str, Value]:
    inner = (ref_of(value) for _, value in replay.derive(Survey).ever_in(table))
    logs = (replay.changed_at.get(each) for each in (table, *inner) if each is not None)
    first = min((positions[0] for positions in logs if positions), default=None)
    return {} if first is None else Names(replay[replay.step_of(first)]).variables
