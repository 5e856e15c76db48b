"""Life's introduction. A tap changes its board in the browser, and asks only what comes of it."""

from typing import Any

from flask import Blueprint, abort, render_template, request
from markupsafe import Markup

from webapp.figures.cells import Cells
from webapp.figures.figure import Region
from webapp.figures.intro import PlayedCells, TappedCells
from webapp.figures.render import inline
from webapp.life import loader
from webapp.life.budget import OverBudgetError
from webapp.life.errors import LifeError
from webapp.life.intro import examples
from webapp.life.intro.boards import Shape, shape_of
from webapp.life.intro.challenges import CHALLENGES, Challenge
from webapp.life.intro.examples import MIDDLE, RULES, TOGETHER
from webapp.life.sandbox import jobs

blueprint = Blueprint("intro", __name__)

BOARDS = RULES | {"together": TOGETHER} | CHALLENGES


@blueprint.get("/life/start")
def page() -> tuple[str, int]:
    checked = request.args.getlist("checked")
    boards = {name: _board(name, name in checked) for name in BOARDS}
    html = render_template("intro/page.html", boards=boards, engine=loader.status().value)
    return html, 422 if any(board["error"] for board in boards.values()) else 200


@blueprint.get("/life/start/<name>")
def outcome(name: str) -> Markup:
    if name not in BOARDS:
        abort(404)
    try:
        text = request.args.get(name, "")
        return _outcome(name, text, BOARDS[name].read(text))
    except LifeError as error:
        abort(422, str(error))


def _board(name: str, is_checked: bool) -> dict[str, Any]:
    board, error = BOARDS[name], ""
    text = request.args.get(name, board.start)
    try:
        live = board.read(text)
    except LifeError as fault:
        text, live, error, is_checked = board.start, shape_of(board.start), str(fault), False
    side = board.side
    middle = [Region(MIDDLE, MIDDLE, "outline")] * (name in RULES)
    shown = {
        "name": name,
        "text": text,
        "rle": f"x = {side}, y = {side}\n{text}!",
        "start": board.start,
        "error": error,
        "figure": _drawn(TappedCells(height=side, width=side, live=live, regions=middle)),
        "outcome": _outcome(name, text, live) if is_checked or name not in CHALLENGES else "",
    }
    if isinstance(board, Challenge):
        shown["answer"] = _drawn(Cells(height=side, width=side, live=shape_of(board.answer)))
    return shown


def _outcome(name: str, text: str, live: Shape) -> Markup:
    if name in RULES:
        html = _middle_cell(live)
    elif name in CHALLENGES:
        html = _verdict(name, text, live)
    else:
        html = _whole_board(live)
    return Markup(html)


def _middle_cell(live: Shape) -> str:
    lives = examples.lives(live, MIDDLE)
    cell = Cells(
        height=1, width=1, live=[(0, 0)] * lives, regions=[Region((0, 0), (0, 0), "outline")]
    )
    sentence = examples.explain(live, MIDDLE)
    return render_template("intro/rule.html", figure=_drawn(cell), lives=lives, sentence=sentence)


def _whole_board(live: Shape) -> str:
    side, after = TOGETHER.side, examples.next_generation(live)
    seen = {place for place in after if min(place) >= 0 and max(place) < side}
    figure = Cells(
        height=side, width=side, live=seen, marks=dict.fromkeys(sorted(seen - live), "result")
    )
    return render_template(
        "intro/together.html", figure=_drawn(figure), before=live, after=after, unseen=after - seen
    )


def _verdict(name: str, text: str, live: Shape) -> str:
    challenge = CHALLENGES[name]
    try:
        loader.require(0)
        verdict, run = jobs.run(lambda budget: challenge.mark(live, budget))
    except loader.EngineUnavailableError:
        return render_template("intro/unmarked.html", reason="unavailable")
    except loader.EngineCompilingError:
        return render_template("intro/unmarked.html", reason="compiling", name=name, text=text)
    except (jobs.BusyError, OverBudgetError):
        return render_template("intro/unmarked.html", reason="busy", name=name, text=text)
    figure = _drawn(PlayedCells.around(challenge.side, run.generations))
    return render_template("intro/verdict.html", name=name, verdict=verdict, run=run, figure=figure)


def _drawn(figure: Cells) -> Markup:
    return Markup(inline(figure))
