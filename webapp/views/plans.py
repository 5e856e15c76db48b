"""Lesson plans, built in or a teacher's own: as a handout, as slides and in the editor."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from flask import Blueprint, Response, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from webapp.lessons.parts import Link
from webapp.lessons.registry import LessonClass
from webapp.teaching.plans import BUILT_IN
from webapp.teaching.plans.slides import (
    BrokenLinkError,
    PlanError,
    Slide,
    read_slides,
    swapped,
)
from webapp.views.lessons import requested
from webapp.views.markup import address
from webapp.views.site import endpoint_of, is_figure, suffixes_offered

blueprint = Blueprint("plans", __name__)


@blueprint.get("/plans")
def index() -> str:
    covers = {name: read_slides(text, locate)[0] for name, text in BUILT_IN.items()}
    return render_template("plans/index.html", covers=covers)


@blueprint.get("/plans/<name>")
def built_in(name: str) -> ResponseReturnValue:
    return show(BUILT_IN.get(name) or abort(404), Link(f"/plans/{name}"))


@blueprint.get("/plan")
def own() -> ResponseReturnValue:
    text = request.args.get("text", "")
    return show(text, Link("/plan", {"text": text}))


def show(text: str, here: Link) -> ResponseReturnValue:
    outline = outline_of(text)
    if not (slides := outline["slides"]):
        return render_template(
            "plans/edit.html", text=text, **outline
        ), 422 if text.strip() else 200
    plan = {"text": text, "here": here, "title": slides[0].title or "A plan"}
    if number := request.args.get("slide", 0, type=int):
        number = max(1, min(number, len(slides)))
        slide = {"slide": slides[number - 1], "number": number, "count": len(slides)}
        return render_template("plans/slide.html", **slide, **plan)
    return render_template("plans/handout.html", slides=slides, **plan)


@blueprint.get("/<lesson:lesson>/task")
def task(lesson: LessonClass) -> str:
    """What a handout needs beside the picture: Predict's question, or the code that has the bug."""
    page = requested(lesson)
    return render_template("plans/task.html", page=page, frame=page.run and page.frame(page.step))


@blueprint.get("/plan/edit")
def edit() -> str:
    text = request.args.get("text", "")
    return render_template("plans/edit.html", text=text, **outline_of(text))


@blueprint.post("/plan/outline")
def outline() -> str:
    text, moved = request.form.get("text", ""), None
    if number := request.form.get("swap", type=int):
        with suppress(PlanError):
            text = moved = swapped(text, number)
    return render_template("plans/outline.html", moved=moved, **outline_of(text))


@blueprint.get("/plan.md")
def download() -> Response:
    headers = {"Content-Disposition": "attachment; filename=plan.md"}
    text = request.args.get("text", "").replace("\r\n", "\n")
    return Response(text, mimetype="text/markdown", headers=headers)


def outline_of(text: str) -> dict[str, Any]:
    try:
        return {"slides": read_slides(text, locate), "error": ""}
    except PlanError as error:
        return {"slides": [], "error": str(error)}


@blueprint.app_template_filter()
def still_picture(slide: Slide) -> str | None:
    _, _, path, query, _ = urlsplit(slide.figure)
    return f"{path}.svg?{query}" if path and ".svg" in suffixes_offered(path) else None


@blueprint.app_template_filter()
def task_of(slide: Slide) -> str | None:
    _, _, path, query, _ = urlsplit(slide.figure)
    has_task = {"predict", "bug"} & dict(parse_qsl(query)).keys()
    return f"{path}/task?{query}" if has_task and endpoint_of(f"{path}/task") else None


@blueprint.app_template_filter()
def embedded(slide: Slide) -> str:
    link = urlsplit(slide.figure)
    return link._replace(query=f"{link.query}&embed=1".removeprefix("&")).geturl()


def is_an_algoboard(host: str) -> bool:
    """A plan travels, so its links may name the laptop that it was written on."""
    if host in ("", "localhost", urlsplit(request.host_url).hostname) or host.endswith(".local"):
        return True
    try:
        return ip_address(host).is_private
    except ValueError:
        return False


def locate(href: str) -> tuple[str, bool] | None:
    """Only a link's path and query are kept, so what is embedded is always this server's."""
    try:
        link = urlsplit(href)
    except ValueError:
        raise BrokenLinkError("It is not an address.") from None
    if link.scheme not in ("", "http", "https") or not is_an_algoboard(link.hostname or ""):
        return None
    path = link.path.removeprefix(request.script_root) or "/"
    try:
        endpoint, values = current_app.url_map.bind("").match(path, "GET")
    except HTTPException:
        raise BrokenLinkError("Algoboard has no such page.") from None
    if "lesson" in values:
        check_inputs(values["lesson"], dict(parse_qsl(link.query, keep_blank_values=True)))
    own = address("/" + path.lstrip("/")) + f"?{link.query}" * bool(link.query)
    return own + f"#{link.fragment}" * bool(link.fragment), is_figure(str(endpoint), path)


def check_inputs(lesson: LessonClass, query: dict[str, str]) -> None:
    """Without running anything, since a plan may have a hundred figures."""
    if query.get("bug", "") not in ("", *map(str, range(1, len(lesson.mistakes) + 1))):
        raise BrokenLinkError("This lesson has no such bug.")
    if lesson.method and query.get("method", lesson.method) not in lesson.methods:
        raise BrokenLinkError("This lesson has no such method.")
    for name, field in lesson.fields().items():
        try:
            if name in query:
                field.parse(query[name])
        except ValueError as error:
            raise BrokenLinkError(f"{field.label}: {error}") from None
