"""The things that a lesson hands to the page."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

from webapp.figures.figure import Figure, Region
from webapp.lessons.inputs import Typed
from webapp.life.statement import Statement
from webapp.tracing.listing import Edits
from webapp.tracing.replay import Place


class Sentence(NamedTuple):
    """A block of the lesson's template, and the values to put into it."""

    name: str
    values: dict[str, Any]


def say(name: str, /, **values: Any) -> Sentence:
    return Sentence(name, values)


class Link(NamedTuple):
    path: str
    query: Mapping[str, object] = {}  # None leaves a value out


class Mistake(NamedTuple):
    """A classic bug: the right listing, with `edits` made to its text."""

    name: str
    why: str
    edits: Edits
    opening: Typed  # an input that hides it
    exposed_by: Typed


class Question(NamedTuple):
    """It is answered with one of `choices`, with `picks` on the last figure, or with a number."""

    prompt: Sentence
    answer: tuple[str, ...]
    place: Place = ()  # what it is about, on the last figure
    choices: Mapping[str, str] = {}  # each value's label
    picks: Mapping[Place, str] = {}  # each place's label; its value is `spell(place)`
    reason: Sentence | None = None  # where the step's own sentence does not give it


def multiple_choice(
    prompt: Sentence, right: str, wrong: Iterable[str], reason: Sentence, place: Place = ()
) -> Question:
    """The order of the choices is shuffled, and the same each time that it is asked."""
    labels = list(dict.fromkeys([right, *wrong]))
    Random(repr((prompt, labels, place))).shuffle(labels)
    choices = dict(zip(ascii_lowercase, labels, strict=False))
    return Question(prompt, (ascii_lowercase[labels.index(right)],), place, choices, reason=reason)


def spell(place: Place) -> str:
    return ",".join(map(str, place))


def stretches(places: Iterable[Place], **layer: Any) -> list[Region]:
    """These places as few regions: one for each unbroken stretch of a row."""
    found: list[Region] = []
    for place in sorted(places):
        if found and found[-1].last == (*place[:-1], place[-1] - 1):
            found[-1] = found[-1]._replace(last=place)
        else:
            found.append(Region(place, place, **layer))
    return found


class Action(NamedTuple):
    """A button that changes the input, on a place of the first figure or else below the figures.

    The new run is the same as this one before step `differs_at`, and Predict goes on at `resume`.
    With no changes, it is a link to step `resume`.
    """

    name: str
    label: str
    changes: Typed
    differs_at: int = 0
    resume: int = 0
    place: Place = ()
    text: str = ""


class Inspection(NamedTuple):
    """What a cell means and, once it has been written, at which step and from which cells."""

    sentences: list[Sentence]
    step: int | None = None
    sources: Sequence[Place] = ()


class Ruled(NamedTuple):
    """A table on a worksheet. None is a cell to fill in."""

    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""


Worksheet = list[Sentence | list[Figure] | Ruled | Statement]
