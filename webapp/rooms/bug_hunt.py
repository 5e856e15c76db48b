"""A bug hunt: each student looks for the smallest input that breaks a mistaken listing."""

from urllib.parse import parse_qsl, urlencode

from webapp.rooms.activity import Activity, Form, address_of, field
from webapp.rooms.errors import RoomError
from webapp.rooms.store import Answer, Group
from webapp.teaching.find_bug import FindTheBug


class BugHunt(Activity):
    kind = "bug_hunt"
    has_answer = True
    keeps_right = True

    def __init__(self, page: FindTheBug) -> None:
        self.page, self.title = page, page.lesson.title
        self.bug = {"bug": page.arguments["bug"]}
        self.address = address_of(page.lesson.path, self.bug)
        relevant = page.mistake.opening | page.mistake.exposed_by
        self.fields = {
            name: each for name, each in page.lesson.fields().items() if name in relevant
        }

    def page_on(self, text: str) -> FindTheBug:
        """For the text of an answer."""
        typed = dict(parse_qsl(text, keep_blank_values=True))
        return FindTheBug(self.page.lesson, typed | self.bug)

    def read(self, form: Form) -> Answer:
        typed = {name: field(form, name) for name in self.fields}
        if not "".join(typed.values()).strip():
            raise RoomError("Type an input first.")
        page = self.page_on(text := urlencode(typed))
        if not page.run:
            labels = {name: each.label for name, each in page.lesson.fields().items()}
            raise RoomError(" ".join(f"{labels[n]}: {why}" for n, why in page.errors.items()))
        size = sum(size_of(getattr(page.run.inputs, name)) for name in self.fields)
        return Answer(text, repr(page.run.call), bool(page.divergence), size)

    def listed(self, tally: list[Group]) -> list[Group]:
        return sorted((group for group in tally if group.is_right), key=lambda group: group.size)


def size_of(value: object) -> int:
    """The characters, items, cells or moves in a list. A setting, such as k, adds nothing."""
    if not isinstance(value, list):
        return 0
    return sum(size_of(each) if isinstance(each, list) else 1 for each in value)
