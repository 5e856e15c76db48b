"""The teacher's routes. The room is the one whose key this browser holds in a cookie."""

from typing import Any
from zlib import crc32

from flask import Response, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.rooms.activity import Activity
from webapp.rooms.errors import RoomError
from webapp.rooms.export import tallies_csv
from webapp.rooms.kinds import activity_at, can_ask
from webapp.rooms.store import Question, Room
from webapp.views.site import own_address, public_origin

from .routing import activity_of, blueprint, keep, macros_of, secret_in, store

COOKIE = "algoboard-room"


def is_framed() -> bool:
    """Our script sends the header, since a page that htmx swaps in escapes X-Frame-Options."""
    return "X-Framed" in request.headers


def is_teachers() -> bool:
    return request.path.startswith("/room/teacher")


@blueprint.before_request
def refuse_frames() -> None:
    if is_teachers() and is_framed():
        abort(403, "A room cannot be run from inside another page. Open Algoboard in its own tab.")


@blueprint.after_app_request
def forbid_frames(response: Response) -> Response:
    """Another site could lay a frame of these under a button of its own."""
    if is_teachers() or request.endpoint == "site.share":
        response.headers["X-Frame-Options"] = "DENY"
    return response


def own_room() -> Room | None:
    return store().room_of(request.cookies[COOKIE]) if request.cookies.get(COOKIE) else None


def required_room() -> Room:
    return own_room() or abort(403, "Only the browser that opened a room can run it.")


def without_root(address: str) -> str:
    return address.partition("#")[0].removeprefix(request.script_root)


@blueprint.app_template_global()
def room_offer(target: str) -> dict[str, Any] | None:
    """What Share says about asking the room from this address."""
    if is_framed():
        return None
    offer: dict[str, Any] = {"room": None, "activity": None, "refusal": None}
    try:
        offer["room"] = own_room()
        if can_ask(address := without_root(target)):
            offer["activity"] = activity_at(address)
    except RoomError as error:
        offer["refusal"] = error
    return offer if any(offer.values()) else None


def to_own_page() -> Response:
    return make_response(redirect(url_for(".teacher"), 303))


@blueprint.post("/teacher")
def ask() -> Response:
    target = own_address(request.form.get("to", ""))
    back = own_address(request.form.get("back") or target)
    activity = activity_at(without_root(target))
    key = secret_in(COOKIE)
    store().ask(key, activity.address, macros_of(activity).prompt(activity).striptags(), back)
    return keep(to_own_page(), COOKIE, key)


@blueprint.get("/teacher")
def teacher() -> str:
    if not (room := own_room()):
        return render_template("rooms/no_room.html")
    return render_template("rooms/teacher.html", **projected(room))


@blueprint.get("/teacher/poll")
def count_answers() -> ResponseReturnValue:
    """The number alone, unless another tab or a change of network has changed more than that."""
    room = own_room()
    if not room:
        return "", {"HX-Refresh": "true"}
    if request.args.get("seen") == version_of(room):
        return str(store().answered(room.question) if room.question else 0)
    whole = {"HX-Retarget": "#room", "HX-Reswap": "outerHTML"}
    return render_template("rooms/projector.html", **projected(room)), whole


def version_of(room: Room) -> str:
    return f"{crc32(repr((room, public_origin())).encode()):x}"


def projected(room: Room) -> dict[str, Any]:
    """The tallies are not even read while the vote is open."""
    question, activity = room.question, activity_of(room.question)
    votes = question.vote if question and question.stage != "open" else 0
    tallies = [store().tally(question.id, vote + 1) for vote in range(votes) if question]
    listed = activity.listed(tallies[-1]) if activity and tallies else []
    origin, is_private = public_origin()
    return {
        "room": room,
        "question": question,
        "activity": activity,
        "answered": store().answered(question) if question else 0,
        "tallies": tallies,
        "listed": listed,
        "picked": next((each for each in listed if question and each.id == question.picked), None),
        "version": version_of(room),
        "join_url": origin + url_for(".join").removesuffix("/"),
        "is_private": is_private,
    }


@blueprint.get("/teacher/preview")
def preview() -> str:
    """What the students sent, for a screen that they cannot see."""
    return render_template("rooms/preview.html", **projected(required_room()))


@blueprint.post("/teacher/<any(reveal, again, pick):command>")
def move_on(command: str) -> Response:
    """A command names the state that it was given in, so sending it twice does no more."""
    room = required_room()
    question, activity = room.question, activity_of(room.question)
    if question and activity and request.form.get("seen") == question.state:
        store().move_on(room, after(command, question, activity))
    if "preview" in request.form:
        return make_response(redirect(url_for(".preview"), 303))
    return to_own_page()


def after(command: str, question: Question, activity: Activity) -> Question:
    match command, question.stage:
        case "reveal", "open":
            return question._replace(stage="tally")
        case "reveal", "tally" if activity.has_answer:
            return question._replace(stage="answer")
        case "again", "tally" if question.vote < activity.votes:
            return question._replace(vote=question.vote + 1, stage="open")
        case "pick", "tally" | "answer":
            listed = activity.listed(store().tally(question.id, question.vote))
            ids = {str(group.id): group.id for group in listed}
            return question._replace(picked=ids.get(request.form.get("answer", "")))
    return question


@blueprint.get("/teacher/tallies.csv")
def download() -> Response:
    room = required_room()
    name = {"Content-Disposition": f"attachment; filename=room-{room.code}.csv"}
    return Response(tallies_csv(store(), room), headers=name, mimetype="text/csv")


@blueprint.post("/teacher/clear")
def clear() -> Response:
    store().clear(required_room())
    return to_own_page()


@blueprint.post("/teacher/delete")
def delete() -> Response:
    store().delete(required_room())
    return to_own_page()
