"""The routes that every lesson in the registry has."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.routing import BaseConverter

from webapp.lessons.registry import LESSONS, TOPICS, LessonClass
from webapp.runner import loader
from webapp.runner.runs import describe
from webapp.teaching.checking.exercises import EXERCISES
from webapp.teaching.checking.listings import CHECKED_PATHS
from webapp.teaching.find_bug import NoSuchBugError
from webapp.teaching.modes import page_for
from webapp.teaching.own_code.answers import side_by_side
from webapp.teaching.own_code.program import Program
from webapp.teaching.page import LessonPage, counts_of
from webapp.teaching.worksheet import MAX_PROBLEMS, problems
from webapp.views import markup
from webapp.views.check import wait_for_runner
from webapp.views.pictures import MAX_GIF_FRAMES, picture
from webapp.views.site import wants_fragment

MAX_FRAMES = 16
BETWEEN_FRAMES = "<!--frame-->"


class LessonConverter(BaseConverter):
    """`/<lesson:lesson>` matches the path of any lesson, or of Your code."""

    by_path = {each.path.removeprefix("/"): each for each in LESSONS} | {"code": Program}
    regex = f"(?:{'|'.join(by_path)})"
    part_isolating = False

    def to_python(self, value: str) -> LessonClass:
        return self.by_path[value]


blueprint = Blueprint("lessons", __name__)


@blueprint.record_once
def install(setup: Any) -> None:
    setup.app.url_map.converters["lesson"] = LessonConverter
    setup.app.jinja_env.globals.update(
        topics=TOPICS,
        exercises=EXERCISES,
        checked_paths=CHECKED_PATHS,
        runner=loader,
        describe=describe,
        answers_side_by_side=side_by_side,
    )
    markup.install(setup.app)


def requested(lesson: LessonClass) -> LessonPage:
    try:
        return page_for(lesson, request.args.to_dict(), request.args.getlist("answer"))
    except NoSuchBugError:
        abort(404)


def render_frame(page: LessonPage, step: int) -> Any:
    macros: Any = current_app.jinja_env.get_template(page.template).module
    return macros.stage(page, page.frame(step))


@blueprint.get("/<lesson:lesson>")
def show(lesson: LessonClass) -> ResponseReturnValue:
    page = requested(lesson)
    if wants_fragment() and page.run:
        # The player asks for several steps at once, to stay ahead of a slow network.
        count = min(request.args.get("frames", 1, type=int), MAX_FRAMES)
        steps = range(page.step, min(page.step + count, page.last + 1))
        return BETWEEN_FRAMES.join(render_frame(page, step) for step in steps)
    stage = render_frame(page, page.step) if page.run else None
    status = 422 if page.errors else 503 if page.delay else 200
    return render_template("player/page.html", page=page, stage=stage), status


@blueprint.get("/<lesson:lesson>.json")
def answer(lesson: LessonClass) -> ResponseReturnValue:
    if lesson is Program:
        with suppress(loader.RunnerError):  # the page meets it too
            wait_for_runner()
    page = LessonPage(lesson, request.args.to_dict())
    if page.delay:
        return {"errors": {"code": str(page.delay)}}, 503
    if page.errors:
        return {"errors": page.errors}, 422
    run = page.good_run
    return {
        "result": run.result(),
        "steps": run.last,
        "counts": counts_of(run, run.replay[run.last]),
    }


@blueprint.get("/<lesson:lesson>/worksheet")
def worksheet(lesson: LessonClass) -> ResponseReturnValue:
    page = LessonPage(lesson, request.args.to_dict())
    if not page.run:
        return show(lesson)
    count, seed = request.args.get("problems", "1"), request.args.get("seed", "1")
    try:
        runs = problems(page.run, count, seed)
    except ValueError as error:
        abort(422, str(error))
    except loader.RunnerError as error:
        abort(503, str(error))
    return render_template(
        "player/worksheet.html", page=page, runs=runs, seed=seed, most=MAX_PROBLEMS
    )


@blueprint.get("/<lesson:lesson>.<any(svg, png, gif):ending>")
def figure(lesson: LessonClass, ending: str) -> ResponseReturnValue:
    page = requested(lesson)
    if page.delay:
        abort(503, str(page.delay))
    if not page.run:
        abort(422, " ".join(page.errors.values()))
    steps = range(page.last + 1) if ending == "gif" else [page.step]
    if len(steps) > MAX_GIF_FRAMES + 1:
        limit = f"A GIF holds at most {MAX_GIF_FRAMES} steps, and this run has {page.last:,}."
        abort(422, f"{limit} Try a smaller input.")
    return picture(ending, [page.frame(step).figures for step in steps], page.key)


@blueprint.get("/<lesson:lesson>/cell")
def cell(lesson: LessonClass) -> ResponseReturnValue:
    """What a table's cell means, for the page's script."""
    page = requested(lesson)
    place = request.args.get("row", -1, type=int), request.args.get("col", -1, type=int)
    inspection = page.inspect(place) or abort(404)
    return render_template("player/cell.html", page=page, inspection=inspection)


@blueprint.get(
    f"/<any({', '.join(repr(path[1:]) for path in TOPICS)}):topic>", strict_slashes=False
)
def first_lesson(topic: str) -> ResponseReturnValue:
    lesson = TOPICS[f"/{topic}"][0]
    # A proxy may refuse a redirect that carries a long input.
    return show(lesson) if request.args else redirect(markup.address(lesson.path))
