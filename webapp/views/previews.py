"""The home page's moving pictures."""

import re
from functools import cache

from markupsafe import Markup

from webapp.figures.render import inline
from webapp.lessons.registry import LessonClass

FRAMES = 8  # home.css shows each for an eighth of its animation


@cache
def preview(lesson: LessonClass) -> Markup:
    """Steps from the first two thirds of its first example that has any, a figure for each."""
    run = next(run for run in map(lesson, lesson.examples.values()) if run.last)
    reach = max(run.last * 2 // 3, min(run.last, FRAMES))
    steps = (run.replay[1 + (reach - 1) * n // (FRAMES - 1)] for n in range(FRAMES))
    frames = "".join(inline(run.figures(step)[0]) for step in steps)
    return Markup(re.sub(r' (id|tabindex)="[^"]*"', "", frames))
