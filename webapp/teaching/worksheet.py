"""The problems on a worksheet: the page's own input, and seeded ones like it."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from webapp.lessons.inputs import Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.registry import LessonClass

MAX_PROBLEMS = 8
ATTEMPTS = 100


def others_like(lesson: LessonClass, typed: Typed, seed: str) -> Iterator[Typed]:
    """Random inputs, all different. What is not drawn at random, such as the method, is kept."""
    random, seen = Random(seed), [typed]
    for _ in range(ATTEMPTS):
        if (other := typed | lesson.random_input(random)) not in seen:
            seen.append(other)
            yield other


def problems(first: Lesson[Any], count: str, seed: str) -> list[Lesson[Any]]:
    """Raises ValueError with a sentence for the teacher."""
    if count.strip() not in map(str, range(1, MAX_PROBLEMS + 1)):
        raise ValueError(f"A worksheet holds 1 to {MAX_PROBLEMS} problems.")
    others = others_like(type(first), first.typed, seed.strip())
    return [first, *map(type(first), islice(others, int(count) - 1))]
