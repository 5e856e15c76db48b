"""A room's tallies, for a spreadsheet."""

import csv
import io
import re
from datetime import UTC, datetime

from webapp.rooms.store import Room, Store

HEADINGS = "question", "asked (UTC)", "address", "prompt", "vote", "answer", "right", "students"
RIGHT = {None: "", True: "yes", False: "no"}
FORMULA = re.compile(r"(?!-\d+$)\s*[-+=@]")


def tallies_csv(store: Store, room: Room) -> bytes:
    """A vote that nobody answered has one row, of 0 students."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(HEADINGS)
    for number, (question, asked, address, prompt, votes) in enumerate(store.history(room), 1):
        when = f"{datetime.fromtimestamp(asked, UTC):%Y-%m-%d %H:%M}"
        for vote in range(1, votes + 1):
            tally = store.tally(question, vote)
            rows = [(as_text(each.label), RIGHT[each.is_right], each.students) for each in tally]
            for row in rows or [("", "", 0)]:
                sheet.writerow([number, when, address, as_text(prompt), vote, *row])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel does not read UTF-8


def as_text(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) else cell
