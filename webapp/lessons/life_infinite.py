"""Life on an infinite board: pad, map, trim, and carry the origin."""

from random import Random
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, PlainValidator

from webapp.algorithms.life_infinite import conway, evolve, rule_from
from webapp.lessons.boards import (
    Board,
    BoardField,
    fate_question,
    random_board,
    sandbox_link,
    spell_board,
)
from webapp.lessons.lesson import Frame, Lesson, Link, Mistake, Picture, Question, Run, Typed
from webapp.lessons.reading import read_integer
from webapp.life.rules import CONWAY, Rule, parse_rule
from webapp.tracing.listing import Call

MAX_GENERATIONS = 12


def read_rule(text: str) -> Rule:
    rule = parse_rule(text) if text.strip() else CONWAY
    if rule.edges:
        raise ValueError("This board has no edges, so leave out the part from the colon on.")
    return rule


def read_generations(text: str) -> int:
    generations = read_integer(text) if text.strip() else 1
    if not 1 <= generations <= MAX_GENERATIONS:
        raise ValueError(f"Use 1 to {MAX_GENERATIONS} generations here; the sandbox goes further.")
    return generations


class OpenBoard(BaseModel):
    board: BoardField
    rule: Annotated[Rule, PlainValidator(read_rule)] = CONWAY
    generations: Annotated[int, BeforeValidator(read_generations)] = 1


class LifeInfinite(Lesson[OpenBoard]):
    path = "/life/infinite"
    title = "Life on an infinite board"
    tab = "Infinite board"
    template = "life_infinite"
    model = OpenBoard
    watched = "new"
    variables = ("row", "col", "x", "y")
    counts = ("writes",)
    examples = {
        "Blinker": {"board": "111", "rule": "B3/S23", "generations": "1"},
        "A glider moves": {"board": "010/001/111", "rule": "B3/S23", "generations": "4"},
        "Another rule": {"board": "11", "rule": "B2/S", "generations": "3"},
        "Blank, to paint": {
            "board": "/".join(["000000"] * 5),
            "rule": "B3/S23",
            "generations": "1",
        },
    }
    mistakes = (
        Mistake(
            "It pads with one ring",
            "The window cannot be centred on the outermost ring, so nothing is ever born outside.",
            (("RINGS = 2", "RINGS = 1"),),
            opening={"board": "11/10"},
            exposed_by={"board": "111"},
        ),
    )

    def call(self, inputs: OpenBoard) -> Call:
        table = "".join(map(str, inputs.rule.table))
        rule = conway if inputs.rule == CONWAY else Call(rule_from, (table,))
        return Call(evolve, (inputs.board, rule, inputs.generations))

    def result(self, run: Run[OpenBoard]) -> dict[str, Any]:
        board, origin = run.trace.returned
        return {"board": board, "origin": list(origin)}

    def summary(self, run: Run[OpenBoard]) -> str:
        board, origin = run.trace.returned
        return (
            f"{spell_board(board).replace('/', ' / ')} at {origin}" if board else "an empty board"
        )

    def question(self, frame: Frame[OpenBoard]) -> Question | None:
        # A window with nothing in it is not worth asking about.
        if frame.step.mark == "map" and any(map(any, frame.step.variables["block"])):
            return fate_question(frame, frame.step.value)
        return None

    def random_input(self, random: Random) -> Typed:
        return {"board": random_board(random, 3), "generations": "1"}

    def related(self, inputs: OpenBoard) -> dict[str, Link]:
        return sandbox_link(inputs.board, str(inputs.rule))

    def picture(self, frame: Frame[OpenBoard], question: Question | None) -> Picture:
        pads = frame.steps_so_far("pad")
        if not pads:
            return {}
        padded, before = pads[-1].value, pads[-1].variables["board"]
        written = frame.run.trace.writes[pads[-1].writes : frame.step.writes]
        rule, rows = frame.run.inputs.rule, frame.step.variables.get("block", [[0]])
        block = spell_board(rows).replace("/", "")
        return {
            "generation": len(pads),
            "origin": (pads[-1].variables["x"], pads[-1].variables["y"]),
            "height": len(padded),
            "width": len(padded[0]),
            "rings": (len(padded) - len(before)) // 2,
            "old": live_cells(padded),
            "new": [place for place, cell in written if cell],
            "mapped": len(written),
            "window": next(iter(frame.writes), None),
            "neighbours": (int(block, 2) & rule.counted).bit_count(),
            "counts_all": rule.counted == CONWAY.counted,
        }


def live_cells(board: Board) -> list[tuple[int, int]]:
    return [(row, col) for row, line in enumerate(board) for col, cell in enumerate(line) if cell]
