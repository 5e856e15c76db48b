"""The pages around the exhibits: home, sharing and errors."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, current_app, render_template, request
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

blueprint = Blueprint("site", __name__)

THIS_COMPUTER = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}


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
    return render_template("home.html")


@blueprint.route("/share", methods=["GET", "POST"])
def share() -> str:
    """The link to `to`, a path on this server, as other people can reach it."""
    path = request.values.get("to", f"{request.script_root}/")
    if not path.startswith("/"):
        abort(422, "Only a page of this site can be shared.")
    path = re.sub(r"&(right|wrong)=[^&]*", "", path)  # a Predict score is the sharer's own
    origin = request.host_url.rstrip("/")
    is_local = urlsplit(origin).hostname in THIS_COMPUTER
    room_url = current_app.config["ROOM_URL"]
    link = (room_url if is_local and room_url else origin) + path
    return render_template(
        "share/links.html" if wants_fragment() else "share/page.html",
        link=link,
        embed_link=link + ("&" if "?" in link else "?") + "embed=1",
        qr_code=qr_code(link),
        is_private=is_local and not room_url,
    )


@blueprint.app_template_global()
def qr_code(link: str) -> Markup | None:
    """None for a link too long to fit in one."""
    with suppress(segno.DataOverflowError):
        code = segno.make_qr(link)
        return Markup(code.svg_inline(omitsize=True, light="white", title="QR code of the link"))
    return None


@blueprint.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> tuple[str, int]:
    return render_template("error.html", error=error), error.code or 500
