"""The Life sandbox's routes. The engine takes seconds to compile, so its views load on demand."""

from collections.abc import Callable
from importlib import import_module
from threading import Event

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.life.errors import LifeError
from webapp.life.sandbox.effort import BusyError

from .page import ACTIONS, page
from .refusals import refuse

_PATIENCE_SECONDS = 1.0

_not_compiling = Event()
_not_compiling.set()


def warm_up() -> None:
    """Load the engine before anybody needs it."""
    _not_compiling.clear()
    try:
        import_module("webapp.life.universe").warm_up()
        import_module(".actions", __name__)
    finally:
        _not_compiling.set()


def _on_demand(module: str, name: str) -> Callable[[], ResponseReturnValue]:
    def view() -> ResponseReturnValue:
        # The page's script asks again by itself, so it need not hold a thread that lessons want.
        if module == "actions" and not _not_compiling.wait(_PATIENCE_SECONDS):
            raise BusyError("The Life engine is being compiled, as it is on the first start only.")
        reply: ResponseReturnValue = getattr(import_module(f".{module}", __name__), name)()
        return reply

    return view


blueprint = Blueprint("sandbox", __name__)
blueprint.add_url_rule("/life", view_func=page)
blueprint.add_url_rule("/life.rle", "rle", _on_demand("documents", "rle"), methods=["GET", "POST"])
blueprint.add_url_rule("/life/worksheet", "worksheet", _on_demand("documents", "worksheet"))
for action in ACTIONS:
    view = _on_demand("actions", action)
    blueprint.add_url_rule(f"/life/do/{action}", action, view, methods=["POST"])
for error in (LifeError, ValidationError, BusyError, RequestEntityTooLarge):
    blueprint.register_error_handler(error, refuse)
