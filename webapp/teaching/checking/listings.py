"""A lesson's own listing as an exercise, for Fix the bug.

Its function has another name and may return more, so it is judged against the right listing.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import cache
from itertools import product
from random import Random
from typing import Any

from webapp.lessons.reading import read_integer, read_items
from webapp.lessons.registry import LESSONS, LessonClass
from webapp.teaching.checking.exercise import Case, Exercise, Fields, as_lists
from webapp.teaching.checking.exercises import EXERCISES
from webapp.teaching.checking.exercises.for_listings import Diff, GameSearch
from webapp.teaching.checking.exercises.lcs import TwoStrings
from webapp.tracing.listing import Call

PROBLEMS = EXERCISES | {each.path: each for each in (Diff(), GameSearch())}
PROBLEMS["/lcs/suffix-tree"] = EXERCISES["/lcs/substring"]
CHECKED_PATHS = tuple(PROBLEMS)


class ListingExercise(Exercise):
    """`starter` is the right listing. The inputs are those of the lesson's exercise."""

    wanted = None

    def __init__(self, lesson: LessonClass, base: Exercise) -> None:
        example = lesson(next(iter(lesson.examples.values())))
        self.base, self.path, self.algorithm = base, lesson.path, lesson.algorithm
        self.method = {"method": lesson.method} if lesson.method else {}
        self.starter, self.name = example.listing.source, lesson.algorithm.__name__
        self.problem, self.fair = f"Make {self.name} do what the lesson's own does.", base.fair
        self.in_place, self.can_wrap = base.in_place, base.can_wrap
        self.measure, self.sizes, self.memory_sizes = base.measure, base.sizes, base.memory_sizes
        # What the listing takes beyond the exercise's arguments, such as a rule.
        self.extra = example.call.arguments[len(base.small[0][0]) :]

    def solves_the_exercise(self) -> bool:
        """A lesson may show a variation too, such as the turn the other way."""
        case, expected = self.base.small[-1]
        return not self.in_place or self.expected(case) == expected

    def is_for(self, code: str) -> bool:
        """It has the listing's first `def` line, and no function by the exercise's own names."""
        heading = next(line for line in self.starter.split("\n") if line.startswith("def "))
        new = set(re.findall(r"def (\w+)", code)) - set(re.findall(r"def (\w+)", self.starter))
        return heading in code and new.isdisjoint(
            self.base.wanted.names if self.base.wanted else ()
        )

    def arguments(self, fields: Mapping[str, str]) -> Case:
        return self.base.arguments(fields)

    def fields(self, case: Case) -> Fields:
        return self.base.fields(case) | self.method

    def expected(self, case: Case) -> Any:
        if self.base.judges_listings:
            return self.base.expected(case)
        return as_lists(self.algorithm(*deepcopy(case), *self.extra))

    def accepts(self, case: Case, got: Any, expected: Any) -> bool:
        if self.base.judges_listings:
            return self.base.accepts(case, got, expected)
        if isinstance(self.base, TwoStrings) and not isinstance(got, list):  # only the length
            return self.base.accepts(case, got, expected[0])
        return bool(got == expected)

    def small_cases(self) -> Iterable[Case]:
        return self.base.small_cases()

    def large_cases(self, random: Random) -> Iterable[Case]:
        return self.base.large_cases(random)

    def smaller(self, case: Case) -> Iterator[Case]:
        return self.base.smaller(case)

    def scaled(self, n: int) -> Case:
        return self.base.scaled(n)

    def size_of(self, case: Case) -> str:
        return self.base.size_of(case)

    def spell(self, case: Case) -> str:
        return self.base.spell(case)

    def sent(self, case: Case, code: str) -> str:
        return repr(Call(self.algorithm, (*case, *self.extra)))

    def call_on(self, case: Case, code: str) -> str:
        return self.sent(case, code)

    def right_sentence(self, count: int) -> str:
        return f"It agrees with the lesson's {self.name} on all {count} inputs that were tried."


class GameListing(ListingExercise):
    """Tic-tac-toe's listing plays whole games, where its exercise only tests for a line."""

    def arguments(self, fields: Mapping[str, str]) -> Case:
        return ([read_integer(move) for move in read_items(fields.get("moves", ""))],)

    def fields(self, case: Case) -> Fields:
        return {"moves": ",".join(map(str, case[0]))}

    def spell(self, case: Case) -> str:
        return f"moves = {case[0]}"

    def size_of(self, case: Case) -> str:
        return f"{len(case[0])} moves"

    def small_cases(self) -> Iterator[Case]:
        return (([*moves],) for n in range(3) for moves in product(range(9), repeat=n))

    def large_cases(self, random: Random) -> Iterator[Case]:
        for count in sorted([3, 5, 6, 7, 8, 9, 9, 9] * 25):
            moves = random.sample(range(9), count)
            yield ([*moves, random.randrange(9)] if random.random() < 0.2 else moves,)

    def smaller(self, case: Case) -> Iterator[Case]:
        (moves,) = case
        for gap, start in product((2, 1), range(len(moves))):
            yield (moves[:start] + moves[start + gap :],)


@cache
def listings_of(path: str) -> list[ListingExercise]:
    """One for each of the lesson's methods that solves its problem, the default first."""
    base = PROBLEMS[path]
    kind = GameListing if path == "/tictactoe" else ListingExercise
    methods = [m for lesson in LESSONS if lesson.path == path for m in lesson.methods.values()]
    listings = (kind(method, base) for method in methods)
    return [each for each in listings if each.solves_the_exercise()]


def exercise_for(path: str, code: str) -> Exercise:
    """What to run and check this code as: one of the lesson's listings, or else its exercise."""
    # One listing may call the function that another starts with, so the earlier heading wins.
    fitting = [each for each in listings_of(path) if each.is_for(code)]
    listed = min(fitting, key=lambda each: code.index(f"def {each.name}("), default=None)
    return listed or EXERCISES.get(path) or listings_of(path)[0]
