"""Longest common substring: the table fills, and its largest cell is the answer."""

from collections.abc import Iterable
from itertools import takewhile, zip_longest
from typing import Any

from webapp.figures.figure import Figure, Stack
from webapp.lessons.parts import Mistake, Question, Sentence, multiple_choice, say
from webapp.lessons.substring.algorithm import common_substrings
from webapp.lessons.two_strings import TableLesson, aligned, substrings_by_trial
from webapp.tracing.replay import Step


class Substring(TableLesson):
    path = "/lcs/substring"
    title = "Longest common substring"
    topic, tab, order = "LCS", "Substring", 20
    leetcode = 718
    algorithm = common_substrings
    key = {"read": "read", "written": "written", "best": "best so far", "result": "the answer"}
    meanings = (
        "The length of the ending that they share",
        "The length of the longest run anywhere in both",
        "How many pairs of their characters match",
    )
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

    def figures(self, step: Step) -> list[Figure]:
        table, best, (a, b) = self.table(step), step.get("best", 0), self.inputs
        rows = [(r, row) for r, row in enumerate(table.rows) if best and best in row]
        ends = [(r, list(row).index(best)) for r, row in rows]
        if step.mark != "answer" or not ends:
            table.marks = dict.fromkeys(ends[:1], "best") | table.marks  # type: ignore[assignment]
            return [table]
        # One diagonal for each different answer, and the two strings with one answer marked.
        runs = {tuple(b[r + 1 - best : r + 1]): (r, c) for r, c in reversed(ends)}.values()
        diagonals = [[(r - i, c - i) for i in range(min(best, r + 1, c + 1))] for r, c in runs]
        table.marks = {place: "result" for diagonal in diagonals for place in diagonal}
        columns = list(zip_longest(a, b, fillvalue=""))
        if len(diagonals) == 1:
            table.lit, table.lit_as = diagonals[0], "result"
        lit = [[(0, c) for _, c in each] + [(1, r) for r, _ in each] for each in diagonals[::-1]]
        return [Stack(figures=[table, *(aligned(columns, each) for each in lit[:3])])]

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if step.mark == "match":
            yield say("extend" if step.reads else "start", value=step.value, **step.variables)
            if step["best"] > step.before.get("best", 0):
                yield say("record")
        elif step.mark == "answer":
            length, runs = step.value
            yield say(
                "tie" if runs[1:] else "answer" if length else "none", length=length, runs=runs
            )
        else:
            yield from super().narrate(step)

    def answer_for(self, a: list[str], b: list[str]) -> Iterable[str]:
        pairs = takewhile(lambda pair: pair[0] == pair[1], zip(a[::-1], b[::-1], strict=False))
        return [x for x, _ in pairs][::-1]

    def cell_for(self, a: tuple[str, ...], b: tuple[str, ...]) -> int:
        return max(n for n in range(min(len(a), len(b)) + 1) if a[len(a) - n :] == b[len(b) - n :])

    def holds(self, step: Step) -> bool:
        is_right = step.mark != "answer" or step.value == substrings_by_trial(*self.inputs)
        return is_right and super().holds(step)

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark == "answer" and step.value[0]:
            wrong = ["The corner", "The sum of the last column"]
            yield multiple_choice(say("where"), "The largest cell", wrong, say("ends_anywhere"))
        elif step.mark == "mismatch":
            right, place = "A shared run must end alike in both", (step["row"], step["col"])
            wrong = [
                "A mismatch always copies the cell above",
                "It is a guess, to be changed later",
            ]
            prompt = say("why_zero", **step.variables)
            yield multiple_choice(prompt, right, wrong, say("no_gaps"), place)

    def result(self) -> dict[str, Any]:
        return super().result() | {"table": self.replay[self.last]["table"]}
