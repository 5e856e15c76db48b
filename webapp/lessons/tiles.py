"""What the rotation lessons share: labelled tiles that slide between slots."""

from typing import Any, Self

from webapp.lessons.lesson import Frame, Picture, Question
from webapp.lessons.reading import characters
from webapp.tracing.recorder import Place


class Tile(str):
    """A label that remembers where it started, so that equal labels move as separate tiles."""

    home: Place

    def __new__(cls, label: str, home: Place) -> Self:
        tile = super().__new__(cls, label)
        tile.home = home
        return tile


def tiles_picture(frame: Frame[Any], labels: dict[Place, str]) -> Picture:
    """`tiles` gives each tile's home, label and slot; its slot is None while it is the spare."""
    slots: dict[Place, Place | None] = {home: home for home in labels}
    contents = {home: home for home in labels}
    for place, tile in frame.writes_so_far:
        slots[tile.home], contents[place] = place, tile.home
    if frame.step.mark in ("lift", "move"):
        slots[frame.step.variables["spare"].home] = None
    moved = {tile.home for tile in frame.writes.values()}
    tiles = []
    for home, slot in slots.items():
        state = "written" if home in moved else "result" if frame.step.mark == "done" else ""
        if slot is None:
            state = "read"
        elif contents[slot] != home:
            state = "lost"  # only a mistaken version overwrites the last copy of a tile
        tiles.append((home, labels[home], slot, state))
    return {
        "tiles": tiles,
        "longest": max(map(width_of, labels.values()), default=1),
        "held": {place: labels[home] for place, home in contents.items()},
        "read": frame.reads,
        "written": list(frame.writes),
    }


def width_of(label: str) -> int:
    """In narrow letters. Anything past Latin, Greek and Cyrillic may be twice as wide."""
    if label.isascii():
        return len(label)
    return sum(1 + (char > "\u1100") for char in characters(label))


def slot_name(place: Place) -> str:
    return ",".join(map(str, place))


def tile_question(frame: Frame[Any]) -> Question | None:
    if frame.step.swaps > frame.before.swaps:
        return Question("swap", "pick", tuple(map(slot_name, frame.writes)))
    if frame.step.mark == "move":
        return Question("move", "pick", (slot_name(frame.reads[0]),))
    return None
