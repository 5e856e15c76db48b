"""A traced value in a few characters, at a cost that does not depend on its size."""

from itertools import islice
from typing import Any

from webapp.figures.svg import visible
from webapp.tracing.replay import Step, ref_of
from webapp.tracing.trace import SEQUENCES, Value

IN_SENTENCE, IN_CELL = 40, 12  # characters


def shortened(text: str, room: int = IN_SENTENCE) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def spelled(step: Step, value: Value, room: int = IN_SENTENCE) -> str:
    """As Python prints it at this step."""
    if type(value) is str:
        return shortened(repr(value[:room]), room)
    if type(value) in (list, tuple):
        return joined(step, value, "()" if len(value) != 1 else ("(", ",)"), room)
    if (container := ref_of(value)) is None:
        return shortened(value["repr"] if type(value) is dict else repr(value), room)
    kind = step.replay.trace.containers[container][0]
    entries = step.replay.entries(container, step.record.changes)
    if kind in SEQUENCES:
        return joined(step, entries, "[]", room)
    if kind == "set":
        return joined(step, entries, "{}", room) if entries else "set()"
    if kind != "dict":
        return shortened(f"<{kind}>", room)
    return joined(step, entries.items(), "{}", room, are_pairs=True)


def joined(step: Step, values: Any, brackets: Any, room: int, are_pairs: bool = False) -> str:
    text = brackets[0]
    for index, value in enumerate(islice(values, room)):
        if len(text) >= room:
            return shortened(text + "……", room)
        parts = value if are_pairs else [value]
        text += ", " * bool(index) + ": ".join(spelled(step, p, room - len(text)) for p in parts)
    return shortened(text + brackets[1], room)


def cell_label(step: Step, value: Value) -> int | str:
    """Text loses its quotes, unless it could then be taken for something else."""
    if type(value) is int and abs(value) < 10**IN_CELL:
        return value
    if type(value) is float and len(repr(value)) > IN_CELL:
        return f"≈{value:.4g}"
    if type(value) is str and value[:IN_CELL].isalpha() and value not in ("None", "True", "False"):
        return shortened(value, IN_CELL)
    if type(value) is str and len(value) == 1 and not value.isdigit():
        return visible(value)
    return spelled(step, value, IN_CELL)
