"""A Predict question, put to the room."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from webapp.figures.figure import Figure
from webapp.figures.table import uninspectable
from webapp.lessons.parts import spell
from webapp.lessons.reading import read_integer
from webapp.lessons.registry import LessonClass
from webapp.rooms.activity import Activity, Form, address_of, field
from webapp.rooms.errors import RoomError
from webapp.rooms.store import Answer, Group
from webapp.teaching.page import Arguments, LessonPage
from webapp.teaching.predict import Predict
from webapp.teaching.short_round import ShortRound
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place

SCORE = "right", "wrong", "seen", "asked"
SETTINGS = "short", "medium"  # shapes of field
MOST_BARS = 6
LARGEST_SHOWN = 199  # a longer number is more likely a message than a guess


class Bar(NamedTuple):
    label: str | None  # None stands for all the answers that have no bar
    students: list[int]  # in each vote
    is_right: bool


def predict_page(lesson: LessonClass, arguments: Arguments) -> Predict:
    """Predict at the step that this address shows, with no score."""
    kept = {name: text for name, text in arguments.items() if name not in SCORE}
    if kept.get("predict") == "round":
        return ShortRound(lesson, kept)
    if kept.get("compare") == "1":  # its steps are not the lesson's
        kept["step"] = "0"
    elif kept.get("predict") != "1":  # Watch may open at another step than 0
        kept["step"] = str(LessonPage(lesson, kept).step)
    return Predict(lesson, kept | {"predict": "1"})


class Prediction(Activity):
    """The first question after the step on show or, past the last question, the run's first."""

    kind = "prediction"
    has_answer = True
    votes = 2

    def __init__(self, lesson: LessonClass, arguments: Arguments) -> None:
        self.page = page = predict_page(lesson, arguments)
        if not page.run:
            raise RoomError("Mend the input first.")
        self.run, self.title = page.run, lesson.title
        numbers = chain(range(page.step + 1, page.last + 1), range(1, page.step + 1))
        self.number = next(filter(page.is_asked, numbers), 0)
        if not (question := page.question_at(self.number)):
            raise RoomError("This input has no questions.")
        self.question = question
        state = {name: text for name, text in page.state(0).items() if name != "embed"}
        self.address = address_of(lesson.path, state | {"step": self.number - 1})
        if any(map(page.is_asked, range(self.number + 1, page.last + 1))):
            self.onward = address_of(lesson.path, state | {"step": self.number})
        picks = {spell(place): label for place, label in question.picks.items()}
        self.options = picks | dict(question.choices)

    @property
    def settings(self) -> list[str]:
        """What the answer depends on and the figure may not show, such as the method and k."""
        method, typed = self.page.lesson, self.page.typed
        short = {name: each for name, each in method.fields().items() if each.shape in SETTINGS}
        values = [
            f"{each.label} = {typed.get(name) or each.default}" for name, each in short.items()
        ]
        return [method.label, *values] if method.label else values

    @lazy
    def figures(self) -> list[Figure]:
        return uninspectable(self.page.question_figures(self.number))

    @lazy
    def solved_figures(self) -> list[Figure]:
        return uninspectable(self.run.figures(self.run.replay[self.number]))

    @lazy
    def right(self) -> Answer:
        return self.read({"answer": self.question.answer})

    def read(self, form: Form) -> Answer:
        wanted = self.question.answer
        if self.options:
            given = [value for value in self.options if value in form.get("answer", ())]
            if len(given) != len(wanted):
                raise RoomError(f"Pick exactly {len(wanted)}." if wanted[1:] else "Pick one.")
        else:
            try:
                given = [str(read_integer(field(form, "answer")))]
            except ValueError:
                raise RoomError("Give a whole number.") from None
        label = " + ".join(self.options.get(value, value) for value in given)
        return Answer("\n".join(given), label, sorted(given) == sorted(wanted))

    def bars(self, tallies: list[list[Group]], with_answer: bool) -> list[Bar]:
        """Until the answer is given, which bars there are says nothing about it."""
        votes = [Counter({group.label: group.students for group in tally}) for tally in tallies]
        commonest = [label for label, _ in sum(votes, Counter[str]()).most_common()]
        if not self.options:
            commonest = [label for label in commonest if abs(int(label)) <= LARGEST_SHOWN]
        is_choice = self.options and not self.question.picks
        labels = list(self.options.values()) if is_choice else commonest[:MOST_BARS]
        if with_answer and self.right.label not in labels:
            labels.append(self.right.label)
        if not self.options:
            labels.sort(key=int)
        bars = [
            Bar(label, [vote[label] for vote in votes], with_answer and label == self.right.label)
            for label in labels
        ]
        rest = [vote.total() - sum(vote[label] for label in labels) for vote in votes]
        return bars + [Bar(None, rest, False)] * any(rest)

    def picked_places(self, tallies: list[list[Group]]) -> dict[Place, list[int]]:
        """How many picked each place of the figure, in each vote."""
        counts = {place: [0] * len(tallies) for place in self.question.picks}
        for vote, tally in enumerate(tallies):
            for group in tally:
                for place in counts:
                    counts[place][vote] += group.students * (spell(place) in group.text.split("\n"))
        return {place: students for place, students in counts.items() if any(students)}
