"""Longest common substring: the table fills, and its largest cell is the answer."""

from typing import Any

from webapp.algorithms.substring import common_substrings
from webapp.lessons.lesson import Frame, Mistake, Picture, Question, Run
from webapp.lessons.two_strings import StringsLesson, TwoStrings, cell_question, table_so_far
from webapp.tracing.listing import Call
from webapp.tracing.recorder import Place


class Substring(StringsLesson):
    path = "/lcs/substring"
    title = "Longest common substring"
    tab = "Substring"
    template = "substring"
    watched = "table"
    variables = ("col", "row", "x", "y", "best")
    counts = ("comparisons", "reads", "writes")
    examples = {
        "A shared middle": {"a": "planet", "b": "island"},
        "The smallest": {"a": "abc", "b": "eab"},
        "A tie": {"a": "teacup", "b": "cupoftea"},
        "With spaces": {"a": "a stitch in time", "b": "switch it on"},
    }
    mistakes = (
        Mistake(
            "It reads the answer from the corner",
            "The corner only measures a run that ends both strings. The longest can end anywhere.",
            (("    return best,", "    best = table[-1][-1]\n    return best,"),),
            opening={"a": "sing", "b": "ring"},
            exposed_by={"a": "a", "b": "ab"},
        ),
        Mistake(
            "It carries a run over a mismatch",
            "A substring has no gaps, so a mismatch must end the run. Only a subsequence goes on.",
            (("[col] = 0", "[col] = max(table[row - 1][col], table[row][col - 1])"),),
            opening={"a": "stone", "b": "atone"},
            exposed_by={"a": "aa", "b": "aba"},
        ),
    )

    def call(self, inputs: TwoStrings) -> Call:
        return Call(common_substrings, inputs.as_arguments())

    def result(self, run: Run[TwoStrings]) -> dict[str, Any]:
        return super().result(run) | {"table": run.trace.steps[-1].variables["table"]}

    def question(self, frame: Frame[TwoStrings]) -> Question | None:
        return cell_question(frame)

    def picture(self, frame: Frame[TwoStrings], question: Question | None) -> Picture:
        rows = table_so_far(frame, border=0)
        best = frame.step.variables.get("best", 0)
        finished = frame.step.mark == "answer"
        ends = [(r, row.index(best)) for r, row in enumerate(rows) if best and best in row]
        marks: dict[Place, str] = {}
        if finished:
            # One diagonal for each different answer.
            runs = {tuple(frame.run.inputs.b[r + 1 - best : r + 1]): (r, c) for r, c in ends[::-1]}
            marks = {(r - i, c - i): "result" for r, c in runs.values() for i in range(best)}
            lit = list(marks)
        else:
            marks = dict.fromkeys(ends[:1], "best") | dict.fromkeys(frame.reads, "read")
            arrow = " from-corner" if frame.step.mark == "match" and frame.reads else ""
            marks |= dict.fromkeys(frame.writes, f"written{arrow}")
            lit = [question.place] if question else list(frame.writes)
        return {
            "rows": rows,
            "marks": marks,
            "lit_b": {row for row, _ in lit},
            "lit_a": {col for _, col in lit},
            "is_record": best > frame.before.variables.get("best", 0),
        }
