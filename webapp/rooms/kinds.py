"""Which kind of question an address asks."""

from functools import lru_cache
from urllib.parse import parse_qsl

from webapp.lessons.registry import LESSONS, TOPICS
from webapp.rooms.activity import Activity
from webapp.rooms.bug_hunt import BugHunt
from webapp.rooms.errors import RoomError
from webapp.rooms.gallery import Gallery
from webapp.rooms.prediction import Prediction
from webapp.rooms.write_it import WriteIt
from webapp.teaching.find_bug import FindTheBug, NoSuchBugError
from webapp.teaching.own_code.write import can_be_written

LESSON_AT = {lesson.path: lesson for lesson in LESSONS} | {
    path: lessons[0] for path, lessons in TOPICS.items()
}


def can_ask(address: str) -> bool:
    return address.partition("?")[0].removesuffix("/") in LESSON_AT


@lru_cache(maxsize=32)
def activity_at(address: str) -> Activity:
    """Raises RoomError if nothing can be asked there."""
    path, _, query = address.partition("?")
    path = path.removesuffix("/")
    arguments = dict(reversed(parse_qsl(query, keep_blank_values=True)))  # the first of each name
    if not can_ask(address):
        raise RoomError("Ask the room from a lesson, or from the Life sandbox.")
    if path == "/life":
        return Gallery(arguments.get("rule", ""))
    lesson = LESSON_AT[path]
    if arguments.get("write") == "1" and can_be_written(lesson):
        return WriteIt(lesson)
    if arguments.get("bug"):
        try:
            return BugHunt(FindTheBug(lesson, {"bug": arguments["bug"]}))
        except NoSuchBugError:
            raise RoomError("This lesson has no such bug.") from None
    return Prediction(lesson, arguments)
