"""Tic-tac-toe on bitboards: play, then step through the legality check and the win test."""

import re
from random import Random
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, model_validator

from webapp.algorithms.tictactoe import LINES, play
from webapp.lessons.game import Position, Strength, computer_move, slips
from webapp.lessons.lesson import Frame, Lesson, Link, Mistake, Picture, Question, Run, Typed
from webapp.lessons.reading import read_integer, read_items
from webapp.tracing.listing import Call

STATUS = {
    "x_to_move": "X to move",
    "o_to_move": "O to move",
    "x_wins": "X wins",
    "o_wins": "O wins",
    "draw": "A draw",
}
WIN_TEST = """has_won(x if player == "x" else o):
            status = player + "_wins"  # step: judge
"""
DRAW_TEST = """x | o == FULL:
            status = "draw"  # step: judge
"""


def read_moves(text: str) -> list[int]:
    squares = read_items(text)
    for square in squares:
        if not re.fullmatch("[0-8]", square):
            raise ValueError(
                f"“{square}” is not a square. Give numbers from 0 to 8, such as 4,0,8."
            )
    return [int(square) for square in squares]


def spell_moves(moves: list[int]) -> str:
    return ",".join(map(str, moves))


class Game(BaseModel):
    moves: Annotated[list[int], BeforeValidator(read_moves)]
    computer: Literal["", "x", "o"] = ""
    strength: Strength = "perfect"
    game: Annotated[int, BeforeValidator(read_integer)] = 0
    hints: Literal["", "1"] = ""

    @model_validator(mode="after")
    def let_the_computer_reply(self) -> Self:
        if play(self.moves)[2] == f"{self.computer}_to_move":
            self.moves.append(computer_move(self.moves, self.strength, self.game))
        return self


class TicTacToe(Lesson[Game]):
    path = "/tictactoe"
    title = "Tic-tac-toe on bitboards"
    tab = "Play"
    template = "tictactoe"
    model = Game
    opens_at_end = True
    variables = ("square", "player", "x", "o", "bits", "mask")
    counts = ("comparisons",)
    examples = {
        "Empty board": {"moves": ""},
        "O must be careful": {"moves": "4,0,8"},
        "X wins": {"moves": "0,1,4,8,6,3,2"},
        "A draw": {"moves": "4,0,8,2,1,7,3,5,6"},
    }
    mistakes = (
        Mistake(
            "Legality looks at the mover's bits only",
            "A square is taken if it is set in either player's bits, so test x | o.",
            (("not (x | o) & bit", 'not (x if player == "x" else o) & bit'),),
            opening={"moves": "4,0"},
            exposed_by={"moves": "4,4"},
        ),
        Mistake(
            "The bits must equal the mask",
            "A winner may hold other squares too. The AND drops those before comparing.",
            (("bits & mask == mask", "bits == mask"),),
            opening={"moves": "0,3,1,4,2"},
            exposed_by={"moves": "0,1,2,3,4,5,6"},
        ),
        Mistake(
            "It tests for a draw before a win",
            "The ninth move fills the board, but it can also complete a line.",
            ((f"{WIN_TEST}        elif {DRAW_TEST}", f"{DRAW_TEST}        elif {WIN_TEST}"),),
            opening={"moves": "0,3,1,4,2"},
            exposed_by={"moves": "0,1,2,3,4,5,7,6,8"},
        ),
    )

    def call(self, inputs: Game) -> Call:
        return Call(play, (inputs.moves,))

    def settled(self, inputs: Game) -> Typed:
        return {"moves": spell_moves(inputs.moves)} if inputs.computer else {}

    def related(self, inputs: Game) -> dict[str, Link]:
        moves = inputs.moves.copy()
        while play(moves)[2] == "refused":
            moves.pop()
        settings = {name: str(to) for name, to in inputs.model_dump(exclude_defaults=True).items()}
        return {"Game tree": ("/tictactoe/tree", settings | {"moves": spell_moves(moves)})}

    def refusal(self, run: Run[Game]) -> dict[str, str]:
        if run.trace.returned[2] != "refused":
            return {}
        found = run.trace.steps[-1].variables
        reason = "the game is over"
        if "move" in found["status"]:
            reason = (
                f"square {found['square']} is taken by {'X' if found['x'] & found['bit'] else 'O'}"
            )
        return {"moves": f"{self.summary(run)}: {reason}."}

    def result(self, run: Run[Game]) -> dict[str, Any]:
        x, o, status = run.trace.returned
        return {"x": x, "o": o, "status": status, "best": Position(x, o).best()}

    def summary(self, run: Run[Game]) -> str:
        checks = run.frame(run.last).steps_so_far("check")
        return STATUS.get(run.trace.returned[2], f"Move {len(checks)} is refused")

    def question(self, frame: Frame[Game]) -> Question | None:
        if frame.step.mark == "mask" and frame.before.mark == "place":
            tests = frame.run.trace.steps[frame.number : frame.number + len(LINES)]
            found = [n for n, test in enumerate(tests) if test.mark == "mask" and test.value]
            return Question("mask", "pick", (str(found[0]) if found else "none",))
        return None

    def random_input(self, random: Random) -> Typed:
        moves: list[int] = []
        while squares := list(Position.after(moves).scores()):
            moves.append(random.choice(squares))
        return {"moves": spell_moves(moves), "computer": ""}

    def picture(self, frame: Frame[Game], question: Question | None) -> Picture:
        inputs, steps = frame.run.inputs, frame.run.trace.steps
        placed = frame.steps_so_far("place")
        played = inputs.moves[: len(placed)]
        position = Position(*placed[-1].value) if placed else Position()
        # The step at which each move's check comes, or would come.
        checks = [1] + [n + 1 for n, step in enumerate(steps) if step.mark == "judge"]
        tests = steps[checks[len(placed) - 1] : frame.number + 1] if placed else []
        tests = [step for step in tests if step.mark == "mask"]
        judged = frame.steps_so_far("judge")
        status = judged[-1].value if judged else "x_to_move"
        is_legal = play(played)[2] != "refused"  # a mistaken version lets anything through
        is_over = is_legal and "move" not in status and frame.number == frame.run.last
        # The computer's reply goes with the move before it: a click follows both, and undoes both.
        awaits_reply = position.player == inputs.computer and "move" in status
        before_click = inputs.moves[: len(played) + awaits_reply]
        undone = 2 if inputs.computer and position.player != inputs.computer else 1
        return {
            "before_click": before_click,
            "position": position,
            "status": STATUS[status],
            "lines": LINES,
            "tested": [step.variables["bits"] & step.variables["mask"] for step in tests],
            "winning": tests[-1].variables["mask"] if tests and tests[-1].value else 0,
            "outlooks": position.outlooks() if inputs.hints and is_legal else {},
            "slips": slips(played) if is_over else None,
            "taken_back": spell_moves(played if frame.step.mark == "refuse" else played[:-undone]),
            "last_check": checks[min(len(inputs.moves), len(checks)) - 1],
            "next_place": checks[min(len(before_click), len(checks) - 1)] + 1,
        }
