"""Saying no: as JSON to the page's script, as plain text to curl, and as a page to a reader."""

from flask import Response, jsonify, render_template, request
from pydantic import ValidationError
from werkzeug.exceptions import RequestEntityTooLarge, ServiceUnavailable, UnprocessableEntity

from webapp.life.limits import MAX_FILE_BYTES
from webapp.life.sandbox.effort import BusyError


def reasons(error: Exception) -> dict[str, str]:
    """What is wrong, by field."""
    if isinstance(error, RequestEntityTooLarge):
        return {"rle": f"A pattern file may be at most {MAX_FILE_BYTES // 2**20} MiB, unpacked."}
    if not isinstance(error, ValidationError):
        return {"rle": str(error)}
    found = {}
    for fault in error.errors():
        field = str(fault["loc"][0]) if fault["loc"] else "request"
        is_ours = fault["type"] == "value_error"
        found[field] = str(fault["ctx"]["error"]) if is_ours else f"{field}: {fault['msg']}."
    return found


def refuse(error: Exception) -> tuple[Response, int]:
    problem = ServiceUnavailable() if isinstance(error, BusyError) else UnprocessableEntity()
    problem.description = " ".join(reasons(error).values())
    if request.endpoint == "sandbox.rle":
        reply = Response(f"{problem.description}\n", mimetype="text/plain")
    elif request.method == "GET":
        reply = Response(render_template("error.html", error=problem))
    else:
        reply = jsonify(errors=reasons(error))
    return reply, problem.code
