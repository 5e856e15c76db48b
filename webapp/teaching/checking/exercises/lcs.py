"""The longest common substring and subsequence."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import product
from random import Random
from typing import Any

from webapp.lessons.reading import read_text
from webapp.runner.runs import Wanted
from webapp.teaching.checking.exercise import Case, Exercise, Fields, Mistake, Outcome, behaves_like

Text = Sequence[str]
STARTER = "def longest(a, b):\n    # Return the length.\n    return 0\n"


def substring_length(a: Text, b: Text) -> int:
    return SequenceMatcher(None, a, b, autojunk=False).find_longest_match().size


def subsequence_length(a: Text, b: Text) -> int:
    """By Hunt and Szymanski's thresholds: the earliest end in b of a match of each length."""
    ends: list[int] = []
    for char in a:
        for position in reversed([at for at, other in enumerate(b) if other == char]):
            length = sum(end < position for end in ends)
            ends[length : length + 1] = [position]
    return len(ends)


def words(length: int) -> list[str]:
    return ["".join(letters) for letters in product("ab", repeat=length)]


class TwoStrings(Exercise):
    fair = "Each string has 1 to 100 letters."
    starter = STARTER
    can_wrap = True
    measure = "the length of each string"
    sizes = 6, 12, 24, 48
    entries: tuple[str, str]  # what a table's entry is, if it fills forwards and if backwards

    @abstractmethod
    def holds(self, text: str, part: str) -> bool: ...

    @abstractmethod
    def cell(self, a: Text, b: Text) -> int:
        """What the usual table holds for these two beginnings of the strings."""

    def arguments(self, fields: Mapping[str, str]) -> Case:
        texts = [read_text(fields.get(name, "")) for name in "ab"]
        # A list, where Python would count a string's characters differently from a reader.
        is_plain = all(len(char) == 1 for text in texts for char in text)
        return tuple("".join(text) if is_plain else text for text in texts)

    def fields(self, case: Case) -> Fields:
        return {"a": "".join(case[0]), "b": "".join(case[1])}

    def accepts(self, case: Case, got: Any, expected: Any) -> bool:
        """The length, a longest one, its characters, or several of those together."""
        if isinstance(got, str):
            is_common = all(self.holds("".join(text), got) for text in case)
            return is_common and len(read_text(got)) == expected
        if not isinstance(got, list):
            return bool(got == expected)
        if all(isinstance(each, str) for each in got) and self.accepts(
            case, "".join(got), expected
        ):
            return True
        return bool(got) and all(self.accepts(case, each, expected) for each in got)

    def small_cases(self) -> Iterator[Case]:
        for m, n in sorted(product(range(1, 4), repeat=2), key=sum):
            yield from product(words(m), words(n))

    def large_cases(self, random: Random) -> Iterator[Case]:
        lengths = [(random.randint(2, 7), random.randint(2, 7)) for _ in range(40)]
        lengths += [(1, 9), (9, 1), (8, 8), (9, 10), (12, 11), (14, 16), (22, 19), (40, 31)]
        for pair in [*sorted(lengths, key=sum), (100, 100)]:
            letters = "abcdef"[: random.randint(2, 4) if sum(pair) < 16 else 6]
            yield tuple("".join(random.choices(letters, k=length)) for length in pair)

    def smaller(self, case: Case) -> Iterator[Case]:
        a, b = case
        yield from ((shorter, b) for shorter in shortened(a))
        yield from ((a, shorter) for shorter in shortened(b))

    def scaled(self, n: int) -> Case:
        random = Random(n)
        return tuple("".join(random.choices("abcd", k=n)) for _ in "ab")

    def size_of(self, case: Case) -> str:
        return f"{len(case[0])} and {len(case[1])} letters"

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        if all(each.is_right for each in outcomes if len(each.case[0]) == len(each.case[1])):
            return Mistake(
                "swapped",
                "It is right on small strings of the same length, and not on others. Look for a "
                "size or an index of one string that is used for the other.",
            )
        return None


def shortened(text: str) -> Iterator[str]:
    if len(text) > 1:
        yield from (text[: len(text) // 2], text[len(text) // 2 :])
        yield from (text[:at] + text[at + 1 :] for at in range(len(text)))


def lengths_only(outcomes: list[Outcome]) -> list[Outcome]:
    return [o._replace(got=len(o.got)) if isinstance(o.got, str) else o for o in outcomes]


class Substring(TwoStrings):
    path = "/lcs/substring"
    problem = (
        "Find the longest run of characters that is in both a and b, with no gaps. Return its "
        "length, or the run itself."
    )
    wanted = Wanted(("longest", "findLength"), ("a", "b"))
    entries = "the run that {a!r} and {b!r} end with", "the run that {a!r} and {b!r} start with"

    def expected(self, case: Case) -> Any:
        return substring_length(*case)

    def holds(self, text: str, part: str) -> bool:
        return part in text

    def cell(self, a: Text, b: Text) -> int:
        pairs = list(zip(reversed(a), reversed(b), strict=False))
        return next((count for count, (x, y) in enumerate(pairs) if x != y), len(pairs))

    def sent(self, case: Case, code: str) -> Any:
        """LeetCode gives findLength two lists of small numbers."""
        if not re.search(r"^\s*def findLength\b", code, re.MULTILINE) or "def longest(" in code:
            return case
        letters = sorted({*case[0], *case[1]})
        return tuple([letters.index(char) + 1 for char in text] for text in case)

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        if behaves_like(lengths_only(outcomes), subsequence_length):
            return Mistake(
                "subsequence",
                "It finds the longest subsequence, which may have gaps. A substring may not, so a "
                "mismatch must end the run.",
            )
        return super().mistake_in(outcomes)


class Subsequence(TwoStrings):
    path = "/lcs/subsequence"
    judges_listings = True  # and must, since one of them takes exponential time
    problem = (
        "Find the longest sequence of characters that is in both a and b in the same order, with "
        "gaps allowed. Return its length, or the sequence itself."
    )
    wanted = Wanted(("longest", "longestCommonSubsequence"), ("a", "b"))
    entries = ("the answer for {a!r} and {b!r}",) * 2

    def expected(self, case: Case) -> Any:
        return subsequence_length(*case)

    def holds(self, text: str, part: str) -> bool:
        rest = iter(text)
        return all(char in rest for char in part)

    def cell(self, a: Text, b: Text) -> int:
        return subsequence_length(a, b)

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        if behaves_like(lengths_only(outcomes), substring_length):
            return Mistake(
                "substring",
                "It finds the longest substring, with no gaps. A subsequence may skip characters, "
                "so a mismatch must keep the best so far.",
            )
        return super().mistake_in(outcomes)
