"""Check, for autograders."""

from threading import Semaphore

from flask import Blueprint, abort, jsonify, request
from flask.typing import ResponseReturnValue

from webapp.runner import loader
from webapp.teaching.checking.check import check
from webapp.teaching.checking.files import check_file
from webapp.teaching.checking.listings import CHECKED_PATHS

blueprint = Blueprint("check", __name__)

BUILD_SECONDS = 120
may_wait = Semaphore(4)  # for the first build; each holds one of the server's threads


@blueprint.post("/<path:lesson>/check")
def check_solution(lesson: str) -> ResponseReturnValue:
    if (path := f"/{lesson}") not in CHECKED_PATHS:
        abort(404)
    if "code" not in request.form and "code" not in request.files:
        return jsonify(errors={"code": "Send the solution in a form field named code."}), 422
    try:
        wait_for_runner()
        if "code" in request.files:
            verdict = check_file(path, request.files["code"].stream)
        else:
            verdict = check(path, request.form["code"])
    except loader.RunnerError as error:
        retry = {} if isinstance(error, loader.RunnerUnavailableError) else {"Retry-After": "1"}
        return jsonify(errors={"code": str(error)}), 503, retry
    link = verdict.link and request.script_root + verdict.link
    return jsonify(verdict.as_json() | {"link": link})


def wait_for_runner() -> None:
    if may_wait.acquire(blocking=False):
        try:
            loader.require(BUILD_SECONDS)
        finally:
            may_wait.release()
