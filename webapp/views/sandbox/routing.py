"""The blueprint, and its refusals: JSON for the page's script, text for curl, or else a page."""

from flask import Blueprint, Response, jsonify, render_template, request
from pydantic import ValidationError
from werkzeug import exceptions

from webapp.life import loader
from webapp.life.errors import LifeError
from webapp.life.limits import MAX_FILE_SIZE
from webapp.life.sandbox.jobs import BusyError

# A longer wait for the engine would hold a thread that lessons need. The page's script asks again
# by itself; someone who asked for a file has nothing to do that for them.
_SCRIPT_PATIENCE_SECONDS, _PATIENCE_SECONDS = 0.1, 60.0

blueprint = Blueprint("sandbox", __name__)


def _is_from_script() -> bool:
    return request.path.startswith("/life/do/")


@blueprint.before_request
def require_engine() -> None:
    if request.endpoint != "sandbox.page":
        loader.require(_SCRIPT_PATIENCE_SECONDS if _is_from_script() else _PATIENCE_SECONDS)


def reasons(error: Exception) -> dict[str, str]:
    """What is wrong, by field."""
    if isinstance(error, exceptions.RequestEntityTooLarge):
        return {"rle": f"A pattern file may be at most {MAX_FILE_SIZE}, unpacked."}
    if not isinstance(error, ValidationError):
        return {"rle": str(error)}
    found = {}
    for fault in error.errors(include_input=False):
        field = str(fault["loc"][0]) if fault["loc"] else "request"
        is_ours = fault["type"] == "value_error"
        found[field] = str(fault["ctx"]["error"]) if is_ours else f"{field}: {fault['msg']}."
    return found


@blueprint.errorhandler(LifeError)
@blueprint.errorhandler(ValidationError)
@blueprint.errorhandler(exceptions.RequestEntityTooLarge)
def refuse(error: Exception) -> tuple[Response, int]:
    return _reply(error, exceptions.UnprocessableEntity())


@blueprint.errorhandler(BusyError)
@blueprint.errorhandler(loader.EngineCompilingError)
def ask_again(error: Exception) -> tuple[Response, int]:
    return _reply(error, exceptions.ServiceUnavailable())


@blueprint.errorhandler(loader.EngineUnavailableError)
def unavailable(error: Exception) -> tuple[Response, int]:
    return _reply(error, exceptions.NotImplemented())


def _reply(error: Exception, problem: exceptions.HTTPException) -> tuple[Response, int]:
    problem.description = " ".join(reasons(error).values())
    if _is_from_script():
        reply = jsonify(errors=reasons(error))
    elif request.endpoint == "sandbox.worksheet":
        reply = Response(render_template("error.html", error=problem))
    else:
        reply = Response(f"{problem.description}\n", mimetype="text/plain")
    return reply, problem.code or 500
