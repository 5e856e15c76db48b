"""Three routes for each lesson in the registry: its page, its JSON and its worksheet."""

from typing import Any

from flask import Blueprint, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lessons.lesson import Lesson
from webapp.lessons.registry import LESSONS
from webapp.views import markup
from webapp.views.show import Show, address, show_for, view_of
from webapp.views.site import wants_fragment

blueprint = Blueprint("lessons", __name__)
blueprint.record_once(lambda setup: setup.app.jinja_env.filters.update(markup.FILTERS))
blueprint.add_app_template_global(address)
blueprint.add_app_template_global(view_of)

MAX_FRAMES = 16
BETWEEN_FRAMES = "<!--frame-->"


def macros(name: str) -> Any:
    return current_app.jinja_env.get_template(f"{name}.html").module


def render_frame(show: Show, step: int) -> Any:
    parts = macros(f"lessons/{show.lesson.template}")
    return macros(f"player/{show.mode}").frame(show, parts, step, **show.context(step))


def page(lesson: Lesson[Any]) -> ResponseReturnValue:
    show = show_for(lesson, request.args.to_dict())
    if wants_fragment() and show.run:
        # The player asks for several steps at once, to stay ahead of a slow network.
        count = min(request.args.get("frames", 1, type=int), MAX_FRAMES)
        steps = range(show.step, min(show.step + count, show.last + 1))
        return BETWEEN_FRAMES.join(render_frame(show, step) for step in steps)
    return render_template(
        "player/page.html",
        show=show,
        lesson=lesson,
        parts=macros(f"lessons/{lesson.template}"),
        frame=render_frame(show, show.step) if show.run else None,
    ), 422 if show.errors else 200


def answer(lesson: Lesson[Any]) -> ResponseReturnValue:
    show = Show(lesson, request.args.to_dict())
    if show.errors:
        return {"errors": show.errors}, 422
    run = show.good_run
    return {"result": run.result, "steps": run.last, "counts": run.frame(run.last).counts}


def worksheet(lesson: Lesson[Any]) -> ResponseReturnValue:
    show = Show(lesson, request.args.to_dict())
    if show.errors:
        return page(lesson)
    parts = macros(f"lessons/{lesson.template}")
    return render_template("player/worksheet.html", show=show, run=show.run, parts=parts)


for each in LESSONS:
    for suffix, view in ("", page), (".json", answer), ("/worksheet", worksheet):
        name = f"{each.template}_{view.__name__}"
        blueprint.add_url_rule(each.path + suffix, name, view, defaults={"lesson": each})


@blueprint.get("/<any(lcs, rotate):exhibit>", strict_slashes=False)
def first_lesson(exhibit: str) -> ResponseReturnValue:
    first = next(lesson for lesson in LESSONS if lesson.path.startswith(f"/{exhibit}/"))
    return redirect(address(first.path, request.args.to_dict()))
