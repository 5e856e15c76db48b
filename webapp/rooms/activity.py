"""What every kind of question does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar
from urllib.parse import urlencode

from webapp.rooms.store import Answer, Group

Form = Mapping[str, Sequence[str]]  # all the values of each field that a phone sent


class Activity(ABC):
    kind: ClassVar[str]  # names its template
    has_answer: ClassVar[bool] = False  # to reveal after the tally
    votes: ClassVar[int] = 1  # the most that may be taken
    keeps_right: ClassVar[bool] = False  # a student's right answer outlasts their later wrong ones

    title: str
    address: str  # `kinds.activity_at` makes the same activity from it
    onward: str | None = None  # the address of the question that follows

    @property
    def settings(self) -> list[str]:
        """Shown beside the title."""
        return []

    @abstractmethod
    def read(self, form: Form) -> Answer:
        """Raises RoomError if the form holds no answer."""

    def listed(self, tally: list[Group]) -> list[Group]:
        """The answers that the teacher may put on the projector, in the order offered."""
        return []


def address_of(path: str, query: Mapping[str, object]) -> str:
    return f"{path}?{urlencode(query, safe=',/')}".removesuffix("?")


def field(form: Form, name: str) -> str:
    return next(iter(form.get(name, ())), "").replace("\r\n", "\n")
