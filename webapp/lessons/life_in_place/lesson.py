"""Life on a board with edges: in place, with two bits a cell, or with a second board."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from webapp.figures.cells import Cells
from webapp.figures.figure import Figure, Region
from webapp.figures.table import automatic_marks
from webapp.figures.tracking import flattened
from webapp.lessons.boards import (
    BoardField,
    count_question,
    fate_question,
    live_places,
    next_generation,
    random_board,
    rule_question,
    sandbox_link,
    spell_board,
)
from webapp.lessons.inputs import Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.life_in_place.algorithm import step_in_place, step_with_two_boards
from webapp.lessons.parts import (
    Link,
    Mistake,
    Question,
    Sentence,
    Worksheet,
    multiple_choice,
    say,
)
from webapp.lessons.sweep import Sweep
from webapp.life.fate import fate
from webapp.life.rules import Edges
from webapp.tracing.contents import Contents
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Step

BITS = ("00", "01", "10", "11")
SHIFT_PASS = """\
    for row in rows:
        for col in cols:
            board[row][col] >>= 1  # step: shift
"""
MEANINGS = (
    "Dead now, dead next",
    "Live now, dead next",
    "Dead now, live next",
    "Live now, live next",
)
BLOCK = "0000/0110/0110/0000"


def on(board: str, method: str = "bits") -> Typed:
    return {"board": board, "method": method}


class SmallBoard(NamedTuple):
    board: BoardField


class BoundedLife(Lesson[SmallBoard]):
    path = "/life/in-place"
    topic, tab, order = "Life", "In place", 10
    also = {"The sandbox": "/life"}
    leetcode = 289
    model = SmallBoard
    compared = ("bits", "two-boards")
    examples = {
        "Glider": {"board": "010/001/111/000"},
        "Blinker": {"board": "000/111/000"},
        "Crowded": {"board": "0110/1111/0110"},
        "Blank, to paint": {"board": "/".join(["00000000"] * 6)},
    }
    mistakes = (
        Mistake(
            "It writes new states straight into the board",
            "Later cells then count neighbours that are already a generation ahead.",
            (("lives << 1 | now", "int(lives)"), (SHIFT_PASS, "")),
            opening=on(BLOCK),
            exposed_by=on("111"),
        ),
        Mistake(
            "It counts neighbours without & 1",
            "A neighbour whose next-state bit is set is then counted as two or three.",
            (("board[r][c] & 1", "board[r][c]"),),
            opening=on("100/000/001"),
            exposed_by=on("111"),
        ),
        Mistake(
            "A cell counts itself",
            "The 3×3 block has nine cells, and only the outer eight are neighbours.",
            (("inside and (r, c) != (row, col)", "inside"),),
            opening=on("11/10"),
            exposed_by=on("11"),
        ),
        Mistake(
            "Index -1 wraps to the far edge",
            "In Python board[-1] is the last row, not an error, so both bounds need a check.",
            (("0 <= r < height and 0 <= c <", "r < height and c <"),),
            opening=on(BLOCK),
            exposed_by=on("1"),
        ),
        Mistake(
            "Every row of the second board is the same list",
            "Multiplying a list repeats one row without copying it, so a write lands in every row.",
            (("[[0] * len(cols) for _ in rows]", "[[0] * len(cols)] * len(rows)"),),
            opening=on("11/10", "two-boards"),
            exposed_by=on("11/10/00", "two-boards"),
        ),
    )

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        return {"board": random_board(random, 4)}

    def related(self) -> dict[str, Link]:
        board = self.inputs.board
        edges = Edges(len(board[0]), len(board), wraps=False)
        return sandbox_link(board, f"B3/S23{edges}", edges.left, edges.top)

    def scaled(self) -> dict[int, Typed]:
        return {n: {"board": "/".join(["0" * n] * n)} for n in range(1, 11)}

    def costs(self) -> dict[str, int]:
        second_board = self.replay[self.last].get("new", [])
        return {"Extra cells": sum(map(len, second_board))} | super().costs()

    @lazy
    def states(self) -> dict[Place, tuple[int, int]]:
        """Each cell's state now and next, from the rule itself."""
        board = self.inputs.board
        coming = next_generation(live_places(board))
        cells = ((r, c, cell) for r, row in enumerate(board) for c, cell in enumerate(row))
        return {(r, c): (cell, int((r, c) in coming)) for r, c, cell in cells}

    def sweep(self, mark: str) -> Sweep:
        first = self.replay.numbers.get(mark, [self.last])[0]
        return self.replay.derive(Sweep, first, (mark,))

    def asks(self, step: Step) -> bool:
        return step.mark == "decide"

    def question(self, step: Step) -> Question:
        return fate_question((step["row"], step["col"]), step["lives"])

    def ideas(self, step: Step) -> Iterable[Question]:
        if step.mark == "decide" and (step["now"] or step["count"]):
            place = step["row"], step["col"]
            yield count_question(place, step["count"])
            yield rule_question(place, step["now"], step["count"])

    def result(self) -> dict[str, Any]:
        return {"board": self.returned}

    def conclude(self) -> Iterable[Sentence]:
        yield say("result", board=spell_board(self.returned))

    def outcome(self) -> Figure:
        return Cells.of(self.returned)


class LifeInPlace(BoundedLife):
    method, label = "bits", "Two bits"
    title = "Life in place, with two bits"
    algorithm = step_in_place
    drawn = "board"
    key = {"live": "live", "read": "read", "written": "written", "finished": "done in this pass"}

    def board(self, step: Step, **layers: Any) -> Cells:
        values = self.contents(step).values
        labels = [[BITS[cell] for cell in row] for row in values]
        return Cells.of(values, labels=labels, numbered=True, **layers)

    def figures(self, step: Step) -> list[Figure]:
        layers = {"marks": automatic_marks(self.contents(step)), "regions": self.regions(step)}
        return [self.board(step, paintable=step.mark == "input", **layers)]

    def regions(self, step: Step) -> list[Region]:
        first, second = self.sweep("decide"), self.sweep("shift")
        if shifted := second.done(step, kind="finished", name="shifted"):
            return shifted + second.to_come(step, kind="unlit", name="decided")
        waiting = first.to_come(step, kind="unlit", name="waiting")
        return first.done(step, kind="finished", name="decided") + waiting

    def holds(self, step: Step) -> bool:
        decided, shifted = self.written(step, "decide"), self.written(step, "shift")
        return flattened(self.contents(step).values) == {
            at: coming if at in shifted else 2 * coming + now if at in decided else now
            for at, (now, coming) in self.states.items()
        }

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if not step.changes:
            yield from [say("input"), say("paint")] if step.mark == "input" else [say("done")]
            return
        ((row, col), value), *_ = self.contents(step).writes.items()
        facts = {"row": row, "col": col, "bits": BITS[value]}
        if step.mark == "decide":
            outcome = fate(step["now"], step["count"], step["lives"])
            yield say("set" if step["lives"] else "clear", fate=outcome, **facts)
        else:
            yield say("shift", **facts)

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        before = step.before
        if before.mark == "decide" and (value := before.value) in (1, 2):
            prompt, reason = say("which_meaning", bits=BITS[value]), say("meaning", value=value)
            place = before["row"], before["col"]
            yield multiple_choice(prompt, MEANINGS[value], MEANINGS[1:], reason, place)
        if before.mark == "decide" and step.mark == "shift":
            yield multiple_choice(
                say("which_is_true"),
                "No right bit has changed",
                ["A second board was filled", "The old states are lost"],
                say("old_bits_kept"),
            )
        elif step.mark == "shift":
            row, col = place = step["row"], step["col"]
            if old := self.contents(before).values[row][col]:
                new = BITS[self.contents(step).values[row][col]]
                reason = say("shifted", old=BITS[old], new=new)
                yield Question(
                    say("which_bits"), (new,), place, {b: b for b in BITS}, reason=reason
                )

    def worksheet(self, key: bool) -> Worksheet:
        stages = {"Start": 0, "After pass one": self.last // 2, "After pass two": self.last}
        boards = [self.board(self.replay[step], caption=name) for name, step in stages.items()]
        for board in [] if key else boards[1:]:
            board.live, board.labels = (), ()
        return [list(boards)] if key else [say("task"), list(boards)]


class TwoBoards(BoundedLife):
    method, label = "two-boards", "Two boards"
    title = "Life with a second board"
    algorithm = step_with_two_boards
    drawn = "new"
    figures_compared = 2
    key = LifeInPlace.key

    def figures(self, step: Step) -> list[Figure]:
        old, new = Contents.named(step, "board"), self.contents(step)
        board = Cells.of(old.values, caption="board", numbered=True, marks=automatic_marks(old))
        second = Cells.unfinished(new.filled, caption="new", numbered=True)
        board.paintable, second.marks = step.mark == "input", automatic_marks(new)
        copied = self.sweep("copy").done(step, kind="finished", name="copied")
        board.regions = copied + self.sweep("copy").to_come(step, kind="unlit", name="old")
        kind = "unlit" if copied else "finished"
        second.regions = self.sweep("decide").done(step, kind=kind, name="decided")
        return [board, second]

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        figures = self.figures(step.before)
        for figure in figures:
            figure.ask(question.place)
        return figures

    def holds(self, step: Step) -> bool:
        board, new = flattened(step["board"]), flattened(self.contents(step).values)
        copied = self.written(step, "copy", variable="board")
        is_kept = all(board[at] == states[at in copied] for at, states in self.states.items())
        return is_kept and all(new[at] == self.states[at][1] for at in self.written(step, "decide"))

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if step.mark == "decide":
            outcome = fate(step["now"], step["count"], step["lives"])
            yield say("decide", fate=outcome, **step.variables)
        elif step.mark == "input":
            yield from [say("input"), say("paint")]
        else:
            yield say(step.mark, cells=sum(map(len, self.inputs.board)), **step.variables)

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.before.mark != "decide":
            return
        if step.mark == "decide":
            right, wrong = "Only board", ["Only new", "Both boards"]
            yield multiple_choice(say("which_board"), right, wrong, say("reads_old"))
        else:
            right, wrong = "None of it was written", ["All of it was written", "Half was written"]
            yield multiple_choice(say("which_is_true"), right, wrong, say("board_kept"))

    def worksheet(self, key: bool) -> Worksheet:
        board = Cells.of(self.inputs.board, caption="board", numbered=True)
        new = Cells.of(self.returned, caption="new", numbered=True)
        new.live = new.live if key else ()
        return [[board, new]] if key else [say("task"), [board, new]]
