"""Which mode an address asks for."""

from collections.abc import Sequence

from webapp.lessons.registry import LessonClass
from webapp.teaching.compare import Compare
from webapp.teaching.find_bug import FindTheBug
from webapp.teaching.own_code.program import Program
from webapp.teaching.own_code.write import Write, YourCode, can_be_written
from webapp.teaching.page import Arguments, LessonPage
from webapp.teaching.predict import Predict
from webapp.teaching.short_round import ShortRound


def page_for(lesson: LessonClass, arguments: Arguments, answer: Sequence[str] = ()) -> LessonPage:
    if arguments.get("write") == "1" and can_be_written(lesson):
        return Write(lesson, arguments)
    if arguments.get("bug"):
        return FindTheBug(lesson, arguments)
    if arguments.get("compare") == "1" and lesson.compared:
        return Compare(lesson, arguments)
    if arguments.get("predict") == "round":
        return ShortRound(lesson, arguments, answer)
    if arguments.get("predict") == "1":
        return Predict(lesson, arguments, answer)
    return (YourCode if lesson is Program else LessonPage)(lesson, arguments)
