"""The blueprint, and what the teacher's and the students' routes share."""

import secrets
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, current_app, render_template, request
from flask.blueprints import BlueprintSetupState
from werkzeug.exceptions import default_exceptions

from webapp.rooms.activity import Activity
from webapp.rooms.database import default_path
from webapp.rooms.errors import BusyError, ClosedError, RoomError, UnavailableError
from webapp.rooms.kinds import activity_at
from webapp.rooms.store import Question, Store

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow

blueprint = Blueprint("rooms", __name__, url_prefix="/room")


@blueprint.record_once
def install(setup: BlueprintSetupState) -> None:
    setup.app.extensions["rooms"] = Store(default_path())


def store() -> Store:
    found: Store = current_app.extensions["rooms"]
    return found


@blueprint.before_app_request
def erase_expired_rooms() -> None:
    with suppress(RoomError):  # no other page depends on the store
        store().sweep()


def activity_of(question: Question | None) -> Activity | None:
    """None also if another release asked it, and this one's lesson cannot."""
    try:
        return activity_at(question.address) if question else None
    except RoomError:
        return None


@blueprint.app_template_global()
def macros_of(activity: Activity) -> Any:
    return current_app.jinja_env.get_template(f"rooms/{activity.kind}.html").module


def secret_in(cookie: str) -> str:
    """The browser's own, or else a new one for `keep`."""
    return request.cookies.get(cookie) or secrets.token_urlsafe(24)


def keep(response: Response, cookie: str, secret: str) -> Response:
    # Not Strict: a link from a course page would then arrive without it, and be given another.
    response.set_cookie(
        cookie,
        secret,
        COOKIE_SECONDS,
        path=f"{request.script_root}/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


@blueprint.after_request
def never_cache(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


def status_of(error: RoomError) -> int:
    return {ClosedError: 409, UnavailableError: 503, BusyError: 503}.get(type(error), 422)


@blueprint.errorhandler(RoomError)
def refuse(error: RoomError) -> tuple[str, int]:
    status = status_of(error)
    problem = default_exceptions[status](description=str(error))
    return render_template("error.html", error=problem), status
