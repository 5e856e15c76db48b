"""Write it: each student sends a solution, which Check judges."""

from webapp.lessons.registry import LessonClass
from webapp.rooms.activity import Activity, Form, address_of, field
from webapp.rooms.errors import BusyError, RoomError, UnavailableError
from webapp.rooms.store import Answer, Group
from webapp.runner.loader import RunnerError, RunnerUnavailableError
from webapp.teaching.checking.check import check
from webapp.teaching.checking.listings import exercise_for


class WriteIt(Activity):
    """A label names one of Check's own inputs, so it holds nothing that a student typed."""

    kind = "write_it"
    keeps_right = True
    NOT_RUN = "does not run"

    def __init__(self, lesson: LessonClass) -> None:
        self.path, self.title = lesson.path, lesson.title
        self.address = address_of(self.path, {"write": 1})
        self.exercise = exercise_for(self.path, "")

    def read(self, form: Form) -> Answer:
        code = field(form, "code")
        if code.split() in ([], self.exercise.starter.split()):
            raise RoomError("Write your solution first.")
        try:
            verdict = check(self.path, code)
        except RunnerUnavailableError as error:
            raise UnavailableError(str(error)) from error
        except RunnerError as error:
            raise BusyError from error
        if verdict.verdict == "right":
            label = "passes"
        elif verdict.input is None:
            label = self.NOT_RUN
        else:
            label = ", ".join(f"{name} = {text or '∅'}" for name, text in verdict.input.items())
        return Answer(code, label, verdict.verdict == "right", feedback=verdict.message)

    def listed(self, tally: list[Group]) -> list[Group]:
        return sorted(tally, key=lambda group: not group.is_right)
