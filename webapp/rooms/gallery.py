"""A Life gallery: each student sends a board, drawn or pasted, and the teacher plays some."""

import re
from urllib.parse import parse_qs, parse_qsl

from pydantic import ValidationError

from webapp.figures.cells import Cells
from webapp.life import loader
from webapp.life.budget import Budget
from webapp.life.errors import LifeError
from webapp.life.formats import read_pattern
from webapp.life.pattern import Pattern, as_cells, bounds_of
from webapp.life.rules import CONWAY, parse_rule
from webapp.life.sandbox import jobs, patterns
from webapp.life.sandbox.board import Board
from webapp.life.sandbox.replay import Replay
from webapp.rooms.activity import Activity, Form, address_of, field
from webapp.rooms.errors import BusyError, RoomError, UnavailableError
from webapp.rooms.limits import MAX_BOARD_CELLS, MAX_BOARD_SIDE
from webapp.rooms.store import Answer, Group

SANDBOX_LINK = re.compile(r"\S*/life\?([^\s#]*)\S*")
ENGINE_SECONDS = 1


class Gallery(Activity):
    """If the teacher's board has another rule than Conway's, every board runs under that one.

    An answer's label is its address in the sandbox, which keeps no comment of a pasted pattern.
    """

    kind = "gallery"
    title = "The Game of Life"
    squares = {f"{x},{y}": (x, y) for y in range(12) for x in range(12)}  # of a phone's board

    def __init__(self, rule: str) -> None:
        try:
            chosen = parse_rule(rule) if rule.strip() else CONWAY
        except LifeError as error:
            raise RoomError(str(error)) from None
        self.rule = None if chosen == CONWAY else chosen
        self.address = address_of("/life", {"rule": self.rule} if self.rule else {})

    def read(self, form: Form) -> Answer:
        drawn = [name for name in self.squares if name in form.get("cell", ())]
        pasted = field(form, "answer")
        if drawn and pasted.strip():
            raise RoomError("There is both a drawing and pasted text. Clear one of them.")
        try:
            return jobs.run(lambda budget: self.answer(drawn, pasted, budget))
        except LifeError as error:
            raise RoomError(str(error)) from None
        except loader.EngineUnavailableError as error:
            raise UnavailableError(str(error)) from error
        except (jobs.BusyError, loader.EngineCompilingError) as error:
            raise BusyError from error

    def answer(self, drawn: list[str], pasted: str, budget: Budget) -> Answer:
        if link := SANDBOX_LINK.fullmatch(pasted.strip()):
            pattern = pattern_at(link[1], budget)
        elif pasted.strip():
            pattern = read_pattern(pasted, self.rule, budget)
        else:
            pattern = Pattern(as_cells([self.squares[name] for name in drawn]))
        box, population = bounds_of(pattern.cells), len(pattern.cells)
        if not population:
            raise RoomError("This board is empty. Draw some live cells, or paste a pattern.")
        if population > MAX_BOARD_CELLS or max(box.width, box.height) > MAX_BOARD_SIDE:
            raise RoomError(
                f"A board may have {MAX_BOARD_CELLS:,} live cells, within {MAX_BOARD_SIDE} a side. "
                f"This has {population:,}, in {box.width:,} by {box.height:,}."
            )
        rule = self.rule or pattern.rule
        cells = pattern.cells if rule.edges else pattern.cells - (box.left, box.top)
        board = patterns.for_address(patterns.under(rule, Pattern(cells)), budget)
        text = address_of("", {"cell": " ".join(drawn), "answer": pasted})[1:]
        return Answer(text, address_of("/life", board), size=population)

    def sent(self, answer: Answer | None) -> dict[str, str]:
        """The `cell` names and the pasted `answer`, to fill in the form again."""
        return dict(parse_qsl(answer.text if answer else ""))

    def figure_of(self, group: Group) -> Cells:
        cells = read_pattern(dict(parse_qsl(group.label.partition("?")[2]))["rle"]).cells
        left, top, width, height = bounds_of(cells)
        live = [(y - top, x - left) for x, y in cells.tolist()]
        return Cells(height=height, width=width, live=live)

    def listed(self, tally: list[Group]) -> list[Group]:
        return sorted(tally, key=lambda group: group.id)


def pattern_at(query: str, budget: Budget) -> Pattern:
    """What a sandbox link shows. Nothing is fetched: the link holds the board."""
    fields = parse_qs(query, keep_blank_values=True)
    if "kept" in fields:
        raise LifeError("That link names a drawing kept in a browser. Paste its RLE instead.")
    try:
        firsts = {name: values[0] for name, values in fields.items()}
        board = Board.model_validate(firsts | {"edit": fields.get("edit", [])})
    except ValidationError:
        raise LifeError("That link is damaged. Copy it again from Share.") from None
    if not (board.edit or board.gen):
        return read_pattern(board.text, board.chosen_rule, budget)
    loader.require(ENGINE_SECONDS)
    return Replay.begin(board, budget).finish().pattern(budget)
