"""Which tile is in which slot at each step.

A trace holds values, and equal values cannot be told apart. So a value that is written is taken to
be the tile that the step read, or else one that has lost its slot.
"""

from bisect import bisect_right
from typing import Any, NamedTuple

from webapp.tracing.contents import Contents
from webapp.tracing.replay import NESTED, Place, Replay, Step, ref_of
from webapp.tracing.trace import DELETED, Value

SPARE: Place = ("spare",)
MAX_SLOTS = 400
MAX_FOLLOWED = 60_000  # slots looked at, over all the steps that change something


class Tile(NamedTuple):
    name: str  # it lasts from step to step, so that the page can slide the tile
    value: Any
    is_copy: bool = False  # its slot still holds the value, but the tile itself has moved on


Moves = dict[Place, Tile | None]


def slots_at(step: Step, variable: str, spare: str = "") -> dict[Place, Tile]:
    """`spare` names a variable that holds one item for a while."""
    return slots_after(step, *step.replay.derive(track, variable, spare))


def followed_slots(step: Step, container: int) -> dict[Place, Tile]:
    """The same for any program's list, whatever it is called. Empty if that is too much work."""
    return slots_after(step, *step.replay.derive(follow, container))


def slots_after(step: Step, numbers: list[int], moves: list[Moves]) -> dict[Place, Tile]:
    slots: Moves = {}
    for each in moves[: bisect_right(numbers, step.number)]:
        slots |= each
    return {place: tile for place, tile in slots.items() if tile}


def flattened(values: Any) -> dict[Place, Any]:
    if values and all(isinstance(row, list | tuple) for row in values):
        return {(r, c): value for r, row in enumerate(values) for c, value in enumerate(row)}
    return {(index,): value for index, value in enumerate(values)}


def track(replay: Replay, variable: str, spare: str) -> tuple[list[int], list[Moves]]:
    """The steps at which tiles move, and each one's moves. None empties a slot."""
    tracker = Tracker()
    history: dict[int, Moves] = {}
    contents = Contents(replay[0], ())
    for number in range(replay.last + 1):
        step = replay[number]
        changes, held = step.changes, step.encoded(variable)
        is_new = not number or held not in (contents.encoded, DELETED)
        if not (is_new or spare or changes):
            continue
        emptied = []
        if is_new or any(len(each) != 3 or type(each[2]) in NESTED for each in changes):
            contents = Contents.named(step, variable)
            now, slots = flattened(contents.values), tracker.slots
            emptied = [place for place in slots if place not in now and place != SPARE]
            written = {p: v for p, v in now.items() if p not in slots or slots[p].value != v}
        else:
            # The shape is as it was, so the places found at an earlier step still hold.
            written = {at: v for row, key, v in changes for at in contents.places(row, key)}
        reads = [place for read in step.reads for place in contents.places(*read)]
        if spare:
            is_live = spare not in replay.leftovers.get(step.line, ()) and spare in step
            if is_live and reads and not written:
                written = {SPARE: step[spare]}
            elif not is_live and SPARE in tracker.slots:
                emptied.append(SPARE)
        history[number] = tracker.move(number, reads, written, emptied)
    return list(history), list(history.values())


def follow(replay: Replay, container: int) -> tuple[list[int], list[Moves]]:
    tracker = Tracker()
    history: dict[int, Moves] = {}
    rows = {*Contents(replay[0], {"ref": container}).paths}
    rows |= {*Contents(replay[replay.last], {"ref": container}).paths}
    positions = [at for row in rows for at in replay.changed_at.get(row, ())]
    room = MAX_FOLLOWED
    for number in sorted({0, *map(replay.step_of, positions[:room])}):
        contents, slots = Contents(replay[number], {"ref": container}), tracker.slots
        items = replay.entries(container, contents.upto)
        now = flattened([row_or_item(contents, item) for item in items[: MAX_SLOTS + 1]])
        room -= len(items) + len(now) + len(contents.step.reads)
        if room < 0 or max(len(items), len(now)) > MAX_SLOTS:
            return [], []
        written = {p: v for p, v in now.items() if p not in slots or slots[p].value != v}
        emptied = [place for place in slots if place not in now]
        history[number] = tracker.move(number, contents.reads, written, emptied)
    return list(history), list(history.values())


def row_or_item(contents: Contents, item: Value) -> Any:
    """Left as the trace holds it, so that a large item costs no more than a small one."""
    inner = None if (row := ref_of(item)) is None else contents.replay.entries(row, contents.upto)
    return inner[: MAX_SLOTS + 1] if type(inner) is list else item


class Tracker:
    def __init__(self) -> None:
        self.slots: dict[Place, Tile] = {}
        self.loose: list[Tile] = []  # overwritten, but perhaps kept in a variable

    def move(
        self, number: int, reads: list[Place], written: dict[Place, Any], emptied: list[Place]
    ) -> Moves:
        slots = self.slots
        moves: Moves = dict.fromkeys(emptied)
        sources = [*reads, SPARE, *written, *emptied]
        free = {at: slots[at] for at in sources if at in slots and not slots[at].is_copy}
        for place, value in written.items():
            matches = [at for at, tile in free.items() if tile.value == value]
            if matches:
                source = matches[matches[0] == place and len(matches) > 1]
                moves[place] = free.pop(source)
                if source not in written and source not in moves:
                    moves[source] = Tile(f"copy{label(source)}", value, is_copy=True)
            elif found := [tile for tile in self.loose if tile.value == value]:
                moves[place] = found[-1]
                self.loose.remove(found[-1])
            else:
                moves[place] = Tile(f"{number}{label(place)}", value)
        self.loose += [tile for place, tile in free.items() if place in moves]
        del self.loose[: -len(slots)]
        for place, tile in moves.items():
            if tile:
                slots[place] = tile
            else:
                del slots[place]
        return moves


def label(place: Place) -> str:
    return "".join(f"-{index}" for index in place)
