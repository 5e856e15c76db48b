"""What the subsequence's four methods share."""

from collections.abc import Iterable
from itertools import cycle, islice
from typing import Any

from webapp.lessons.inputs import Typed
from webapp.lessons.parts import Mistake, Question, Sentence, multiple_choice, say
from webapp.lessons.subsequence.algorithm import common_subsequence
from webapp.lessons.two_strings import TableLesson, longest_by_trial
from webapp.tracing.replay import Place

LONGEST_CHARTED = 10


class SubsequenceLesson(TableLesson):
    path = "/lcs/subsequence"
    title = "Longest common subsequence"
    tab, order = "Subsequence", 21
    leetcode = 1143
    border = 1
    compared = ("recursion", "memo", "table", "two-rows")
    examples = {
        "Three ties": {"a": "ABCBDAB", "b": "BDCABA"},
        "With gaps": {"a": "human", "b": "chimpanzee"},
        "DNA": {"a": "GATTACA", "b": "GCATGCT"},
        "Reversed": {"a": "stop", "b": "pots"},
    }
    meanings = (
        "The length of their longest common subsequence",
        "The length of the ending that they share",
        "How many pairs of their characters match",
    )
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
            opening={"a": "cart", "b": "chat", "method": "table"},
            exposed_by={"a": "a", "b": "aa", "method": "table"},
        ),
        Mistake(
            "A mismatch always drops B's last character",
            "Either last character may still have a partner, so each must be kept in one call.",
            (("left = memoised(a[:-1], b, table)", "left = memoised(a[:-1], b[:-1], table)"),),
            opening={"a": "cat", "b": "cart", "method": "memo"},
            exposed_by={"a": "ab", "b": "a", "method": "memo"},
        ),
        Mistake(
            "The two rows are one list",
            "Assigning a list does not copy it, so each write spoils the next cell's upper left.",
            (("above, here = here, [0] * (len(a) + 1)", "above = here"),),
            opening={"a": "cart", "b": "chat", "method": "two-rows"},
            exposed_by={"a": "aa", "b": "a", "method": "two-rows"},
        ),
    )

    def scaled(self) -> dict[int, Typed]:
        """Both strings, cut short or repeated to n characters."""
        texts = {"a": self.inputs.a or "a", "b": self.inputs.b or "b"}
        return {
            n: {name: "".join(islice(cycle(text), n)) for name, text in texts.items()}
            for n in range(2, LONGEST_CHARTED + 1, 2)
        }

    def costs(self) -> dict[str, int]:
        work = self.replay[self.last].counts["calls" if "calls" in self.counts else "writes"]
        return {"Calls or cells": work, "Memory": self.memory()}

    def memory(self) -> int:
        """The most cells held, plus the most recursive calls unfinished, at any step."""
        return sum(map(len, self.contents(self.replay[self.last]).values))

    def answer_for(self, a: list[str], b: list[str]) -> Iterable[str]:
        return common_subsequence(tuple(a), tuple(b))[1]

    def cell_for(self, a: tuple[str, ...], b: tuple[str, ...]) -> int:
        return longest_by_trial(a, b)

    def why_a_match_is_safe(self, last: str, place: Place = ()) -> Question:
        return multiple_choice(
            say("why_safe", last=last),
            "Some longest answer always ends with that pair",
            ["It is a guess, which is checked later", "Characters can never repeat in a string"],
            say("safe", last=last),
            place,
        )

    def result(self) -> dict[str, Any]:
        return {"length": self.returned}

    def conclude(self) -> Iterable[Sentence]:
        yield say("length" if self.returned else "no_match", length=self.returned)
