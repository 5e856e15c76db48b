"""Tic-tac-toe on bitboards: play, then step through the legality check and the win test."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.bits import BitRow, Bits, Squares, binary, squares_of
from webapp.figures.figure import Figure, Mark, Region
from webapp.lessons.inputs import Field, InputError, Remark, Typed, parse
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import (
    Action,
    Link,
    Mistake,
    Question,
    Ruled,
    Sentence,
    Worksheet,
    multiple_choice,
    say,
)
from webapp.lessons.reading import read_integer
from webapp.lessons.tictactoe.algorithm import LINES, play
from webapp.lessons.tictactoe.game import (
    FEWEST_MOVES_TO_SEARCH,
    Position,
    Strength,
    computer_move,
    legal_start,
    read_moves,
    refusal_of,
    slips,
    spell_moves,
    taken_back,
)
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Step

LINE_NAMES = ["top row", "middle row", "bottom row", "left column", "middle column"]
LINE_NAMES += ["right column", "main diagonal", "anti-diagonal"]
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
OPPONENTS = {"": "A friend", "o": "Computer as O", "x": "Computer as X"}
STRENGTHS = {"perfect": "Perfect", "medium": "Medium", "easy": "Easy"}
MAGIC_SQUARE = [2, 7, 6, 9, 5, 1, 4, 3, 8]
FIRST_MASK = 3  # its row in the figure, below x, o and the whole board
WIN_TEST = """has_won(x if player == "x" else o):
            status = player + "_wins"  # step: judge
"""
DRAW_TEST = """x | o == FULL:
            status = "draw"  # step: judge
"""


class Game(NamedTuple):
    moves: Annotated[list[int], Field("Moves", read_moves)]
    computer: Annotated[str, Field("Opponent", default="", choices=OPPONENTS)]
    strength: Annotated[Strength, Field("Strength", default="perfect", choices=STRENGTHS)]
    hints: Annotated[str, Field("Hints", shape="tick", default="", choices={"": "", "1": ""})]
    game: Annotated[int, Field("Game", read_integer, "hidden", "0")]


class TicTacToe(Lesson[Game]):
    path = "/tictactoe"
    title = "Tic-tac-toe on bitboards"
    topic, tab, order = "Tic-tac-toe", "Play", 40
    leetcode = 1275
    also = {"Against the computer": "/tictactoe?computer=o", "The game tree": "/tictactoe/tree"}
    algorithm = play
    model = Game
    drawn = "x"
    key = {"read": "tested", "written": "set", "result": "complete"}
    counts = {"comparisons": "equalities"}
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

    @classmethod
    def complete(cls, typed: Typed, pasted: Iterable[str]) -> Typed:
        """The computer's reply, if it is due."""
        with suppress(InputError):
            moves, computer, strength, _, game = parse(Game, typed)
            if play(moves)[2] == f"{computer}_to_move":
                return {"moves": spell_moves([*moves, computer_move(moves, strength, game)])}
        return {}

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        moves: list[int] = []
        while squares := list(Position.after(moves).scores()):
            moves.append(random.choice(squares))
        return {"moves": spell_moves(moves), "computer": ""}

    def arguments(self) -> tuple[Any, ...]:
        return (self.inputs.moves,)

    def opening_step(self) -> int:
        return self.last

    @lazy
    def legal(self) -> list[int]:
        return legal_start(self.inputs.moves)

    def related(self) -> dict[str, Link]:
        played = {"moves": spell_moves(self.legal)}
        is_late = len(self.legal) >= FEWEST_MOVES_TO_SEARCH
        return {
            "Search": Link("/tictactoe/search", played if is_late else {}),
            "Game tree": Link("/tictactoe/tree", self.typed | played),
        }

    def remarks(self) -> dict[str, Remark]:
        refusal = refusal_of(self.inputs.moves)
        return {"moves": Remark(refusal, is_error=True)} if refusal else {}

    def played(self, step: Step, mark: str = "place") -> list[int]:
        return [each["square"] for each in self.replay.steps(mark, upto=step.number)]

    def reply_to_come(self, step: Step) -> list[int]:
        """The computer's move, while the steps are still on the move before it."""
        played = len(self.played(step))
        return self.legal[played : played + 1] if "xo"[played % 2] == self.inputs.computer else []

    def tests(self, step: Step) -> list[Step]:
        """The masks tested so far for this move."""
        start = max(
            (each.number for each in self.replay.steps("check", upto=step.number)), default=0
        )
        return [each for each in self.replay.steps("mask", upto=step.number) if each.number > start]

    def figures(self, step: Step) -> list[Figure]:
        """A game opens on its last step, which shows the board alone."""
        board, bits = self.board_and_bits(step)
        return [board] if step.is_last else [board, bits]

    def board_and_bits(self, step: Step) -> tuple[Squares, Bits]:
        x, o, tests = step.get("x", 0), step.get("o", 0), self.tests(step)
        rows = [BitRow("x", x, f"= {x}", name="x"), BitRow("o", o, f"= {o}", name="o")]
        rows.append(BitRow("x | o << 9", x | o << 9, f"= {x | o << 9}", 18))
        found = [f"{binary(at['bits'] & at['mask'])} {'✓' if at.value else '✗'}" for at in tests]
        for name, mask, note in zip(LINE_NAMES, LINES, found + [""] * 8, strict=False):
            rows.append(BitRow(name, mask, note, is_mask=True, name="mask"))
        bits, board = (
            Bits(rows=rows, masks_heading=("line", "mask", "bits & mask")),
            Squares(x=x, o=o, regions=list(self.regions(step))),
        )
        mark: Mark = "read"
        places: list[Place] = []
        squares = [step["square"]] if step.mark in ("check", "refuse", "place") else []
        if step.mark == "place":
            mark, places = "written", [("xo".index(step["player"]), *squares)]
        elif squares:
            places = [(0, *squares), (1, *squares)]
        elif tests and (step.mark == "mask" or tests[-1].value):
            mark = "result" if tests[-1].value else "read"
            squares, places = squares_of(tests[-1]["mask"]), [(FIRST_MASK + len(tests) - 1,)]
        board.marks, bits.marks = {(each,): mark for each in squares}, dict.fromkeys(places, mark)
        if self.inputs.hints and not x & o:
            for square, outlook in Position(x, o).outlooks().items():
                outcome = OUTCOMES[outlook.value]
                board.notes[square] = f"{outcome} in {outlook.moves}", outcome
        board.notes |= dict.fromkeys(
            self.reply_to_come(step), (self.inputs.computer.upper(), "coming")
        )
        return board, bits

    def actions(self, step: Step) -> Iterable[Action]:
        def start_of(moves: list[int]) -> int:
            """The step at which the move after these is checked."""
            return [0, *self.replay.numbers.get("judge", []), self.last][len(moves)] + 1

        board = self.board_and_bits(step)[0]
        before = self.played(step) + self.reply_to_come(step)
        for square in range(9):
            owner, hint = board.owner(square), board.notes.get(square, ("",))[0]
            label = f"Square {square}: {owner or 'free'}{', ' * bool(hint)}{hint}"
            moves, start = {"moves": spell_moves([*before, square])}, start_of(before)
            yield Action(f"square-{square}", label, moves, start, start + 1, (square,), owner)
        begun = self.played(self.replay[self.last], "check")
        kept = taken_back(begun, self.inputs.computer)
        moves, start = {"moves": spell_moves(kept)}, start_of(kept)
        yield Action("take-back", "Take back", moves, start, min(step.number, start - 1))
        again = {"game": str(self.inputs.game + 1)} if self.inputs.computer else {}
        yield Action("new-game", "New game", {"moves": ""} | again)
        if step.is_last and begun:
            yield Action("last-move", "Step through the last move", {}, resume=start_of(begun[:-1]))

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if step.mark == "input":
            yield say("begin" if step.is_last else "input")
        elif step.is_last and step.mark == "judge":
            yield say("took", player=step["player"].upper(), square=step["square"])
        else:
            name, tests, player = step.mark, self.tests(step), step["player"]
            if name in ("check", "refuse") and "move" not in step["status"]:
                name += "_over"
            elif name in ("check", "mask"):
                name += "_yes" if step.value else "_no"
            elif name == "judge":
                name = (
                    "wins"
                    if "wins" in step.value
                    else "full"
                    if step.value == "draw"
                    else "goes_on"
                )
            facts = {"player": player.upper(), "square": step["square"], "own": step[player]}
            line = {"line": LINE_NAMES[len(tests) - 1], "mask": (mask := LINES[len(tests) - 1])}
            facts["overlap"] = step[player] & mask
            yield say(name, owner="X" if step["x"] & step["bit"] else "O", **facts, **line)
        for square in self.reply_to_come(step):
            yield say("reply", square=square)

    def asks(self, step: Step) -> bool:
        return step.mark == "mask" and step.before.mark == "place"

    def question(self, step: Step) -> Question:
        while step.after.mark == "mask":
            step = step.after
        line = LINES.index(step["mask"])
        return Question(
            say("which_mask", player=step["player"].upper()),
            (str(FIRST_MASK + line) if step.value else "none",),
            choices={"none": "none of them"},
            picks={(row,): name for row, name in enumerate(LINE_NAMES, FIRST_MASK)},
            reason=say("complete" if step.value else "incomplete", line=LINE_NAMES[line]),
        )

    def ideas(self, step: Step) -> Iterable[Question]:
        if step.mark == "place":
            player, square = step["player"], step["square"]
            own = step[player]
            facts = {"player": player, "square": square, "was": own - 2**square, "own": own}
            yield Question(say("which_number", **facts), (str(own),), reason=say("adds", **facts))
        elif step.mark == "check" and "move" in step["status"]:
            right, wrong = "(x | o) & bit", ["x & o & bit", "x | o | bit"]
            prompt = say("which_test", square=step["square"])
            yield multiple_choice(prompt, right, wrong, say("either"))
        elif step.mark == "mask" and step.before.mark == "mask":
            line = LINES.index(step["mask"])
            others = (binary(LINES[(line + gap) % 8]) for gap in (1, 3))
            facts = {"line": LINE_NAMES[line], "squares": squares_of(step["mask"])}
            right, reason = binary(step["mask"]), say("mask_is", **facts)
            yield multiple_choice(say("which_line_mask", **facts), right, others, reason)

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        figures = super().question_figures(step, question)
        return figures[:1] if question.prompt.name == "which_line_mask" else figures

    def regions(self, step: Step) -> Iterable[Region]:
        held = [(player, square) for player in "xo" for square in squares_of(step.get(player, 0))]
        return [Region((square,), (square,), "unlit", name=player) for player, square in held]

    def holds(self, step: Step) -> bool:
        played = self.played(step)
        squares = [squares_of(step.get(player, 0)) for player in "xo"]
        if squares != [sorted(played[::2]), sorted(played[1::2])] or len({*played}) < len(played):
            return False
        if step.mark != "judge":
            return True
        # Numbered as a magic square, three squares are a line just when they add up to 15.
        own = [MAGIC_SQUARE[square] for square in squares["xo".index(step["player"])]]
        return ("wins" in step.value) == any(sum(three) == 15 for three in combinations(own, 3))

    def result(self) -> dict[str, Any]:
        x, o, status = self.returned
        return {"x": x, "o": o, "status": status, "best": Position(x, o).best()}

    def conclude(self) -> Iterable[Sentence]:
        status = play(self.legal)[2]
        yield say(status)
        if "move" in status:
            return
        found = [slip for slip in slips(self.legal) if status == "draw" or slip.became < 0]
        for slip in found[-1:]:
            outcomes = {"was": OUTCOMES[slip.was], "became": OUTCOMES[slip.became]}
            yield say(
                "last_slip" if status == "draw" else "losing_move", **slip._asdict() | outcomes
            )
        if not found:
            yield say("perfect")

    def outcome(self) -> Figure:
        return Squares(x=self.returned[0], o=self.returned[1])

    def worksheet(self, key: bool) -> Worksheet:
        rows: list[list[object]] = []
        for step in self.replay.steps("judge"):
            line = LINE_NAMES[len(self.tests(step)) - 1] if "wins" in step.value else "none"
            answers = [binary(step["x"]), binary(step["o"]), line] if key else [None] * 3
            rows.append([step["player"].upper(), step["square"], *answers])
        blank: list[list[object]] = [["XO"[move % 2], *[None] * 4] for move in range(9)]
        game = Ruled(
            ["Player", "Square", "x’s nine bits", "o’s nine bits", "Completed line"], rows or blank
        )
        if key:
            return [game] if rows else [say("own_games")]
        masks = Ruled(["Line", "Mask"], [*zip(LINE_NAMES, map(binary, LINES), strict=True)])
        return [say("task" if rows else "play_task"), [Squares(x=0, o=0)], game, masks]
