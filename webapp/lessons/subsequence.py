"""Longest common subsequence: the table fills, and a walk back from its corner spells it."""

from itertools import islice, zip_longest
from typing import Any

from webapp.algorithms.subsequence import common_subsequence, every_longest
from webapp.lessons.lesson import Frame, Mistake, Picture, Question, Run
from webapp.lessons.two_strings import StringsLesson, TwoStrings, cell_question, table_so_far
from webapp.tracing.listing import Call
from webapp.tracing.recorder import Place

MAX_MATCHES = 100
# The steps of the walk back, as Predict names them.
MOVES = {"take": "Diagonally", "up": "Up", "left": "Left"}


class Subsequence(StringsLesson):
    path = "/lcs/subsequence"
    title = "Longest common subsequence"
    tab = "Subsequence"
    template = "subsequence"
    watched = "table"
    variables = ("col", "row", "x", "y", "found")
    counts = ("comparisons", "reads", "writes")
    examples = {
        "Three ties": {"a": "ABCBDAB", "b": "BDCABA"},
        "With gaps": {"a": "human", "b": "chimpanzee"},
        "DNA": {"a": "GATTACA", "b": "GCATGCT"},
        "Reversed": {"a": "stop", "b": "pots"},
    }
    mistakes = (
        Mistake(
            "A match adds one to the larger of up and left",
            "Those cells may have used this character already. Only the diagonal leaves out both.",
            (
                (
                    "table[row][col] = table[row - 1][col - 1] + 1",
                    "up, left = table[row - 1][col], table[row][col - 1]\n"
                    "                table[row][col] = max(up, left) + 1",
                ),
            ),
            opening={"a": "cart", "b": "chat"},
            exposed_by={"a": "a", "b": "aa"},
        ),
    )

    def call(self, inputs: TwoStrings) -> Call:
        return Call(common_subsequence, inputs.as_arguments())

    def result(self, run: Run[TwoStrings]) -> dict[str, Any]:
        length, _ = run.trace.returned
        ties = islice(every_longest(run.inputs.a, run.inputs.b), MAX_MATCHES if length else 0)
        return {"length": length, "matches": sorted(set(ties))}

    def question(self, frame: Frame[TwoStrings]) -> Question | None:
        if frame.step.mark not in MOVES:
            return cell_question(frame)
        choices = tuple(MOVES.values())
        return Question("way", "choice", (MOVES[frame.step.mark],), choices=choices)

    def picture(self, frame: Frame[TwoStrings], question: Question | None) -> Picture:
        a, b = frame.run.inputs.a, frame.run.inputs.b
        marks: dict[Place, str] = {}
        taken: list[Place] = []
        here: Place = len(b), len(a)
        for step in frame.run.trace.steps[len(a) * len(b) + 1 : frame.number + 1]:
            if step.mark in MOVES:
                marks[here] = f"{'result' if step.mark == 'take' else 'path'} to-{step.mark}"
                taken += [here] * (step.mark == "take")
                here = step.variables["row"], step.variables["col"]
        lit = taken
        if frame.step.mark in MOVES:
            marks[here] = "read current"
        elif (corner := (len(b), len(a))) in marks:  # the walk is over
            marks[corner] += " current"
        elif frame.writes:
            marks = dict.fromkeys(frame.reads, "read")
            marks |= dict.fromkeys(frame.writes, f"written from-{source_of(frame)}")
            lit = [question.place] if question and question.place else list(frame.writes)
        return {
            "rows": table_so_far(frame, border=1),
            "marks": marks,
            "lit_b": {row for row, _ in lit},
            "lit_a": {col for _, col in lit},
            "alignment": align(a, b, taken[::-1]) if frame.step.mark == "answer" else [],
        }


def source_of(frame: Frame[TwoStrings]) -> str:
    if frame.step.mark == "match":
        return "corner"
    return "above" if frame.step.variables["up"] >= frame.step.variables["left"] else "left"


def align(a: list[str], b: list[str], taken: list[Place]) -> list[tuple[str, str, bool]]:
    """Columns of A over B, with gaps, so that each taken character stands over its partner."""
    columns: list[tuple[str, str, bool]] = []
    done_b = done_a = 0
    for row, col in [*taken, (len(b) + 1, len(a) + 1)]:
        skipped = zip_longest(a[done_a : col - 1], b[done_b : row - 1], fillvalue="")
        columns += [(x, y, False) for x, y in skipped]
        columns += [(x, x, True) for x in a[col - 1 : col]]
        done_b, done_a = row, col
    return columns
