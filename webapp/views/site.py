"""The pages around the exhibits: home, sharing and errors."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, current_app, render_template, request
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from webapp.lessons.registry import LESSONS
from webapp.views.previews import preview

blueprint = Blueprint("site", __name__)

THIS_COMPUTER = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}
LONGEST_LINK = 200_000
TOO_LONG = f"A link to share can have at most {LONGEST_LINK:,} characters."
SCORE = {"right", "wrong", "seen"}  # a Predict score is the sharer's own
FILE_SUFFIXES = ["/worksheet", ".svg", ".png", ".gif"]
NOT_FIGURES = ("plans.", "rooms.", "site.", "static")
LONGEST_QR_CODE = 2953  # bytes, by the standard


@blueprint.app_template_global()
def wants_fragment() -> bool:
    return request.headers.get("HX-Request-Type") == "partial"


@blueprint.after_app_request
def mark_as_ours(response: Response) -> Response:
    """By this header the scripts tell our replies from a proxy's error page."""
    response.headers["X-Algoboard"] = "1"
    return response


@blueprint.get("/")
def home() -> str:
    return render_template("home.html", order=LESSONS, preview=preview)


@blueprint.route("/share", methods=["GET", "POST"])
def share() -> str:
    """The link to `to`, a path on this server, as other people can reach it."""
    # A character takes up to three bytes in a form. This is checked before the form is read.
    if (request.content_length or 0) > 3 * LONGEST_LINK:
        abort(413, TOO_LONG)
    target = own_address(request.values.get("to", f"{request.script_root}/"))
    path, _, query = target.partition("#")[0].partition("?")
    fields = [field for field in query.split("&") if field and field.split("=")[0] not in SCORE]
    origin, is_private = public_origin()
    page = origin + path
    return render_template(
        "share/links.html" if wants_fragment() else "share/page.html",
        link=with_query(page, fields),
        embed_link=with_query(page, [*fields, "embed=1"]),
        files={suffix: with_query(path + suffix, fields) for suffix in suffixes_offered(path)},
        plan_link=with_query(path, fields) if is_figure(endpoint_of(path), path) else None,
        is_private=is_private,
        target=target,
    )


def own_address(address: str) -> str:
    if len(address) > LONGEST_LINK:
        abort(413, TOO_LONG)
    if not re.match(r"/(?![/\\])[^\x00-\x1f]*\Z", address):
        abort(422, "Only a page of this site can be shared.")
    return address


def public_origin() -> tuple[str, bool]:
    """Where other people reach this server, and whether only this computer can."""
    origin = request.host_url.rstrip("/")
    is_local = urlsplit(origin).hostname in THIS_COMPUTER
    room_url = current_app.config["ROOM_URL"]
    return room_url if is_local and room_url else origin, is_local and not room_url


def with_query(path: str, fields: list[str]) -> str:
    return f"{path}?{'&'.join(fields)}" if fields else path


def suffixes_offered(path: str) -> list[str]:
    """Those of the worksheet and the pictures that have a route of their own for this page."""
    page = endpoint_of(path)
    return [s for s in FILE_SUFFIXES if page and endpoint_of(path + s) not in (None, page)]


def is_figure(endpoint: str | None, path: str) -> bool:
    """Whether this page can stand on a plan's slide."""
    return bool(endpoint and "." not in path and not endpoint.startswith(NOT_FIGURES))


def endpoint_of(path: str) -> str | None:
    with suppress(HTTPException):
        return str(current_app.url_map.bind("").match(path.removeprefix(request.script_root))[0])
    return None


@blueprint.app_template_global()
def qr_code(link: str) -> Markup | None:
    """None for a link too long to fit in one."""
    if len(link.encode()) > LONGEST_QR_CODE:
        return None
    code = segno.make_qr(link, encoding="utf-8")
    return Markup(code.svg_inline(omitsize=True, light="white", title="QR code of the link"))


@blueprint.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> tuple[str, int]:
    template = (
        "share/error.html"
        if request.endpoint == "site.share" and wants_fragment()
        else "error.html"
    )
    return render_template(template, error=error), error.code or 500
