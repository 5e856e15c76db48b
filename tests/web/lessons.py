"""Inputs and parameters for the tests that walk the registry."""

from itertools import product
from random import Random

import pytest

from webapp.lessons.registry import LESSONS

PARTIAL = {"HX-Request-Type": "partial"}
METHODS = [method for lesson in LESSONS for method in lesson.methods.values()]

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path)
each_method = pytest.mark.parametrize("lesson", METHODS, ids=lambda m: f"{m.path} {m.method}")
each_mistake = pytest.mark.parametrize(
    ("lesson", "number", "mistake"),
    [pytest.param(s, n, m, id=m.name) for s in LESSONS for n, m in enumerate(s.mistakes, 1)],
)


def inputs_of(lesson):
    """For one method."""
    typed = [*lesson.examples.values(), lesson.random_input(Random(1))]
    return [a | b for a, b in product(typed, [{"method": lesson.method} if lesson.method else {}])]
