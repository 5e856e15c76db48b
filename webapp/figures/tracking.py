"""Which tile is in which slot at each step.

A trace holds values, and equal values cannot be told apart. So a value that is written is taken to
be the tile that the step read, or else one that has lost its slot.
"""

from bisect import bisect_right
from typing import Any, NamedTuple

from webapp.tracing.contents import Contents
from webapp.tracing.replay import Place, Replay, Step

SPARE: Place = ("spare",)


class Tile(NamedTuple):
    name: str  # it lasts from step to step, so that the page can slide the tile
    value: Any
    is_copy: bool = False  # its slot still holds the value, but the tile itself has moved on


Moves = dict[Place, Tile | None]


def slots_at(step: Step, variable: str, spare: str = "") -> dict[Place, Tile]:
    """`spare` names a variable that holds one item for a while."""
    numbers, moves = step.replay.derive(track, variable, spare)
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
    slots: dict[Place, Tile] = {}
    loose: list[Tile] = []
    numbers: list[int] = []
    history: list[Moves] = []
    held = None
    for number in range(replay.last + 1):
        step = replay[number]
        contents = Contents.named(step, variable)
        is_new, held = contents.encoded != held, contents.encoded
        if not (is_new or spare or step.changes):
            continue
        written, emptied = contents.writes, []
        if is_new or any(
            len(each) != 3 or type(each[2]) in (dict, list, tuple) for each in step.changes
        ):
            now = flattened(contents.values)
            emptied = [place for place in slots if place not in now and place != SPARE]
            written = {p: v for p, v in now.items() if p not in slots or slots[p].value != v}
        if spare in step.variables and contents.reads and not written:
            written = {SPARE: step[spare]}
        elif SPARE in slots and spare not in step.variables:
            emptied.append(SPARE)

        moves: Moves = dict.fromkeys(emptied)
        sources = [*contents.reads, SPARE, *written, *emptied]
        free = {p: slots[p] for p in sources if p in slots and not slots[p].is_copy}
        for place, value in written.items():
            matches = (p for p in free if p != place and free[p].value == value)
            source = next(matches, place if place in free and free[place].value == value else None)
            if source:
                moves[place] = free.pop(source)
                if source not in written and source not in moves:
                    moves[source] = Tile(f"copy{label(source)}", value, is_copy=True)
            elif found := [tile for tile in loose if tile.value == value]:
                moves[place] = found[-1]
                loose.remove(found[-1])
            else:
                moves[place] = Tile(f"{number}{label(place)}", value)
        loose = (loose + [tile for place, tile in free.items() if place in moves])[-len(slots) :]
        slots = (
            {place: tile for place, tile in (slots | moves).items() if tile} if emptied else slots
        )
        slots.update({place: tile for place, tile in moves.items() if tile})
        numbers.append(number)
        history.append(moves)
    return numbers, history


def label(place: Place) -> str:
    return "".join(f"-{index}" for index in place)
