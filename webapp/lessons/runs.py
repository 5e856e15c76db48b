"""From what was typed to a recorded run."""

from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from pydantic import ValidationError

from webapp.lessons.lesson import Lesson, Run, Typed
from webapp.tracing.listing import Edits
from webapp.tracing.recorder import record

# About 200 MB when full: a 30x30 table for each of 300 students.
CACHED_STEPS = 320_000


class InputError(Exception):
    def __init__(self, errors: dict[str, str]) -> None:
        self.errors = errors


def typed_in(lesson: Lesson[Any], arguments: Typed) -> Typed:
    """The lesson's own fields; its first example stands in when none that it needs is there."""
    fields = lesson.model.model_fields
    typed = {name: arguments[name] for name in fields if name in arguments}
    needed = [name for name, field in fields.items() if field.is_required()]
    if typed.keys().isdisjoint(needed):
        return next(iter(lesson.examples.values())) | typed
    return dict.fromkeys(needed, "") | typed


def run_key(lesson: Lesson[Any], typed: Typed, edits: Edits = ()) -> object:
    return lesson, frozenset(typed.items()), edits


def run_size(run: Run[Any]) -> int:
    return run.last + 10 + len(run.call) // 100


@cached(LRUCache(CACHED_STEPS, run_size), run_key, Lock())
def run_lesson(lesson: Lesson[Any], typed: Typed, edits: Edits = ()) -> Run[Any]:
    try:
        inputs = lesson.model.model_validate(typed)
    except ValidationError as invalid:
        errors = {
            str(e["loc"][0]): e["msg"].removeprefix("Value error, ") for e in invalid.errors()
        }
        raise InputError(errors) from None
    call = lesson.call(inputs)
    return Run(lesson, inputs, str(call), record(call, lesson.watched, edits))
