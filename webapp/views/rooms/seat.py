"""A student's routes. A phone polls with the state that it has `seen`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from threading import Lock
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from cachetools import LRUCache, cached
from flask import Flask, current_app, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.rooms.errors import BusyError, ClosedError, RoomError
from webapp.rooms.limits import MAX_ANSWER
from webapp.rooms.store import CODE_DIGITS, Answer, Room
from webapp.views.site import wants_fragment

from .routing import activity_of, blueprint, keep, secret_in, status_of, store

COOKIE = "algoboard-seat"
POLL = re.compile(r"/room/(\d+)/poll")
UNCHANGED = [("Content-Length", "0"), ("Cache-Control", "no-store"), ("X-Algoboard", "1")]
CACHED_CHARACTERS = 20 * 2**20


@blueprint.record_once
def answer_unchanged_polls(setup: Any) -> None:
    """Each phone asks every second, and nearly always in vain, so this is done ahead of Flask."""
    app: Flask = setup.app
    pages = app.wsgi_app

    def is_unchanged(environ: WSGIEnvironment) -> bool:
        if poll := POLL.fullmatch(environ.get("PATH_INFO", "")):
            with suppress(RoomError):
                room = app.extensions["rooms"].room(poll[1])
                return bool(room and environ.get("QUERY_STRING") == f"seen={room.state}")
        return False

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not is_unchanged(environ):
            return pages(environ, start_response)
        start_response("204 No Content", list(UNCHANGED))
        return []

    app.wsgi_app = middleware  # type: ignore[method-assign]
    app.extensions["is_instant"] = is_unchanged  # our own server then spares it a thread


@blueprint.get("/", strict_slashes=False)
def join() -> ResponseReturnValue:
    if "code" in request.args:
        return seat(request.args["code"])
    return render_template("rooms/join.html", typed="", error="")


@blueprint.get("/<code>")
def seat(code: str) -> ResponseReturnValue:
    digits = "".join(str(int(each)) for each in code if each.isdecimal())
    if not (room := store().room(digits)):
        error = "No room has that code." if len(digits) == CODE_DIGITS else "A code has six digits."
        return render_template("rooms/join.html", typed=code, error=error), 404
    if code != digits or request.args:
        return redirect(url_for(".seat", code=digits))
    page = render_template("rooms/seat.html", room=room, view=view_of(room, own_answer(room)))
    return keep(make_response(page), COOKIE, secret_in(COOKIE))


@blueprint.get("/<code>/poll")
def poll(code: str) -> str:
    room = store().room(code)
    return view_of(room, own_answer(room)) if room else str(parts().deleted())


@blueprint.post("/<code>")
def answer(code: str) -> ResponseReturnValue:
    try:
        receipt = record(store().room(code))
    except RoomError as error:
        if not wants_fragment():
            raise
        return str(parts().refusal(error, isinstance(error, BusyError))), status_of(error)
    return receipt if wants_fragment() else redirect(url_for(".seat", code=code), 303)


def record(room: Room | None) -> str:
    """Store the posted answer, and return its receipt."""
    question = room.question if room else None
    activity = activity_of(question)
    is_open = question and question.stage == "open" and request.form.get("seen") == question.state
    if not (room and activity and is_open):
        raise ClosedError
    if not request.cookies.get(COOKIE):
        raise RoomError("To count each student once, this needs cookies. Allow them, and reload.")
    form = request.form.to_dict(flat=False)
    if sum(len(value) for values in form.values() for value in values) > MAX_ANSWER:
        raise RoomError(f"An answer may have at most {MAX_ANSWER:,} characters.")
    given = activity.read(form)
    earlier = own_answer(room) if activity.keeps_right and not given.is_right else None
    is_outdone = bool(earlier and earlier.is_right)
    if not is_outdone:
        store().record(request.cookies[COOKIE], room, given)
    return str(parts().receipt(activity, given, is_outdone))


def own_answer(room: Room) -> Answer | None:
    secret = request.cookies.get(COOKIE)
    return store().answer_of(secret, room.question) if secret and room.question else None


def parts() -> Any:
    return current_app.jinja_env.get_template("rooms/phone.html").module


@cached(
    LRUCache(CACHED_CHARACTERS, len),
    key=lambda room, own: (request.script_root, room, own),
    lock=Lock(),
)
def view_of(room: Room, own: Answer | None) -> str:
    """A whole room asks for this within a second, and most are sent the same."""
    return str(parts().view(room, activity_of(room.question), own))
