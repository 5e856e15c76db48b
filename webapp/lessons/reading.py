"""Read text, numbers, lists and boards as people type or paste them.

Each `read_` function raises ValueError with a sentence to show beside the field.
"""

import re
from collections.abc import Sequence, Sized
from unicodedata import normalize

import regex

from webapp.lessons.literals import assignments, example_input, inside_quotes, unfenced
from webapp.lessons.splitting import (
    Row,
    TooManyRows,
    filled_rows,
    split_items,
    split_rows,
    without_margin,
)
from webapp.life.limits import MAX_LESSON_SIDE

MAX_TYPED = 12_000  # code points in any field: room for the largest matrix, quoted
MAX_MARKS = 30  # in a row, as in Unicode's stream-safe text; normalising them is quadratic
MAX_TEXT = 100
MAX_ITEMS = 200
MAX_ITEM_LENGTH = 20
MAX_MATRIX_SIDE = 20

PLAIN = str.maketrans("，、；［］（）−‘’“”\r", ",,;[]()-''\"\"\n", "\ufeff\u200b")
LINE_END = re.compile(r"\r\r?\n")  # a CRLF that is written in text mode gains a second CR
MARK = r"[\p{M}\ufeff\u200b]"  # with what PLAIN deletes, which would join two runs of marks
TOO_MANY_MARKS = regex.compile(rf"(?<!{MARK}){MARK}{{{MAX_MARKS + 1}}}")
LIVE = "1１Oo*#"
DEAD = [None, *"0０."]
CELLS: dict[str | None, int] = {mark: int(mark not in DEAD) for mark in [*DEAD, *LIVE]}
FLOAT_CELL = re.compile(r"([01])\.0*")  # NumPy prints 0 and 1 as "0." and "1."
SPACED_CELLS = re.compile(r" *+\S(?: \S)++|[ 1]++")


def characters(text: str) -> list[str]:
    """What a reader would count: an accented letter or a joined emoji is one."""
    # \X alone counts back to the start of a run of flags at each one, which is quadratic.
    return regex.findall(r"\p{RI}{2}(?=\p{RI})|\X", normalize("NFC", text))


def read_text(text: str) -> list[str]:
    found = characters(bounded(text))
    if len(found) > MAX_TEXT:
        raise ValueError(f"Use at most {MAX_TEXT} characters; this has {len(found):,}.")
    return found


def read_integer(text: str) -> int:
    number = re.fullmatch(r"([-+–﹣－＋]?)\s?(\d{1,18})", tidy(text).strip())
    if not number:
        raise ValueError("Give a whole number of at most 18 digits, such as 2.")
    return int(number[2]) * (1 if number[1] in "+＋" else -1)


def read_items(text: str) -> list[str]:
    text = tidy(text)
    items = split_items(text) if text.strip() else []
    if items.count(None) == len(items):
        return []
    if None not in items and len(items) > MAX_ITEMS:
        raise ValueError(f"Use at most {MAX_ITEMS} items; this has {len(items):,}.")
    return checked_items(items, "Item")


def read_matrix(text: str) -> list[list[str]]:
    rows = matrix_rows(text)
    rows = one_character_each(rows) or rows
    check_rectangle(rows, MAX_MATRIX_SIDE, "a turn in place needs a square, with equal rows")
    height, width = len(rows), len(rows[0])
    if height != width:
        blanks = " with its blank cells" if any(None in row for row in rows) else ""
        raise ValueError(
            f"This is {height}×{width}{blanks}, not square. A turn would make it "
            f"{width}×{height}, which cannot be done in the same slots."
        )
    return [checked_items(row, f"In row {number}, item") for number, row in enumerate(rows, 1)]


def read_board(text: str) -> list[list[int]]:
    rows = board_rows(tidy(text))
    check_rectangle(rows, MAX_LESSON_SIDE, "a board needs rows of equal length")
    for number, row in enumerate(rows, 1):
        if strange := [cell for cell in row if cell is not None and cell not in CELLS]:
            raise ValueError(
                f"Row {number} has “{strange[0][:20]}”. A cell is 0, . or blank if dead, "
                "and 1, O, * or # if live."
            )
    return [[CELLS[cell] for cell in row] for row in rows]


def named_values(text: str) -> dict[str, str]:
    """The names and values of `nums = [4,5,6], k = 1`; none if the text holds anything else."""
    return {
        name: written if (string := inside_quotes(written)) is None else string
        for name, written in written_values(text).items()
    }


def named_strings(text: str) -> list[str]:
    """The strings of `String a = "ab", b = "cd";`; none if the text is not all assignments."""
    strings = map(inside_quotes, written_values(text).values())
    return [string for string in strings if string is not None]


def written_values(text: str) -> dict[str, str]:
    if len(text) > MAX_TYPED:
        return {}
    return assignments(example_input(unfenced(text.lstrip("\ufeff"))))


def unquoted(text: str) -> str | None:
    """What is inside, if the whole text is one string in straight or curly quotes."""
    return inside_quotes(text) if len(text) <= MAX_TYPED else None


def splits_into_characters(text: str) -> bool:
    """Whether `read_matrix` takes each character of this text as an item."""
    try:
        return bool(one_character_each(matrix_rows(text)))
    except ValueError:
        return False


def bounded(text: str) -> str:
    if len(text) > MAX_TYPED:
        raise ValueError(
            f"This is too long to read: a field takes at most {MAX_TYPED:,} characters, "
            "with spaces and separators."
        )
    if TOO_MANY_MARKS.search(text):
        raise ValueError(f"Put at most {MAX_MARKS} accents on one letter.")
    return text


def tidy(text: str) -> str:
    text = LINE_END.sub("\n", normalize("NFC", bounded(text))).translate(PLAIN)
    text = re.sub(r"\Asep=.\n", "", unfenced(text))  # Excel's first line in some CSV files
    return example_input(text)


def matrix_rows(text: str) -> list[Row]:
    return without_margin(filled_rows(rows_within(tidy(text), MAX_MATRIX_SIDE)))


def one_character_each(rows: list[Row]) -> list[Row]:
    """The square that 12/34 spells, or nothing unless there are n rows of one n-character word."""
    if not 1 < len(rows) <= MAX_MATRIX_SIDE or any(len(row) != 1 for row in rows):
        return []
    square: list[Row] = [[*characters(row[0] or "")] for row in rows]
    return square if all(len(row) == len(rows) for row in square) else []


def board_rows(text: str) -> list[Row]:
    rows = picture_in_spaces(text) or rows_within(text, MAX_LESSON_SIDE)
    written = {cell for row in rows for cell in row}
    if [] in rows and {*"".join(filter(None, written))} <= {*LIVE}:
        check_single_spaced(rows)
        check_size(rows, MAX_LESSON_SIDE)
        rows = [cells_of(row, is_array=False) or [None] for row in rows]
        written = {cell for row in rows for cell in row}
    if None in written and written <= {None, *LIVE}:
        # Blanks are this board's dead cells, and editors trim them from the ends of lines.
        check_size(rows, MAX_LESSON_SIDE)
        width = max(map(len, rows))
        return [row + [None] * (width - len(row)) for row in rows]
    rows = without_margin([row for row in rows if row])
    check_size(rows, MAX_LESSON_SIDE)
    rows = [cells_of(row, is_array="[" in text) for row in rows]
    if len(rows) == 1 and all(len(word or "") > 1 for word in rows[0]):
        return [[*word] for word in rows[0] if word]  # 010 001 111: one row a word
    return rows


def check_single_spaced(rows: list[Row]) -> None:
    """One blank line is a dead row, if it lies in a column or the board has other blank cells."""
    drawn = [row for row in rows if row]
    if any(rows[1::2]):
        return
    if len(drawn) > 2 or not any(None in row or len(cells_of(row, False)) == 1 for row in drawn):
        raise ValueError(
            "Every second row is blank. Are those dead rows, or is this double-spaced? "
            "Write every dead cell as 0 or a dot, or take the blank rows out."
        )


def picture_in_spaces(text: str) -> list[Row]:
    """Lines of live marks and spaces, unless the spaces only separate the cells of a full board."""
    lines = text.replace("\xa0", " ").strip("\n").split("\n")
    if len(lines) < 2 or not {*"".join(lines)} <= {" ", *LIVE} or not text.strip():
        return []
    drawn = {line.rstrip() for line in lines} - {""}
    is_full = (
        len(drawn) == 1 and SPACED_CELLS.fullmatch(drawn.pop()) and ("1" in text or all(lines))
    )
    if is_full or not any(" " in line for line in lines):
        return []
    check_size(lines, MAX_LESSON_SIDE)
    return [[mark.strip() or None for mark in line] for line in lines]


def cells_of(row: Row, is_array: bool) -> Row:
    if is_array or len(row) > 1:
        row = [number[1] if (number := FLOAT_CELL.fullmatch(cell or "")) else cell for cell in row]
    return [*row[0].replace(" ", "")] if len(row) == 1 and row[0] else row


def rows_within(text: str, side: int) -> list[Row]:
    try:
        return split_rows(text)
    except TooManyRows:
        raise too_large(side) from None


def too_large(side: int) -> ValueError:
    return ValueError(f"Use at most {side} rows and {side} columns.")


def check_size(rows: Sequence[Sized], side: int) -> None:
    if len(rows) > side or any(len(row) > side for row in rows):
        raise too_large(side)


def check_rectangle(rows: list[Row], side: int, reason: str) -> None:
    if not rows:
        raise ValueError("Type at least one row.")
    check_size(rows, side)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"Row {number} has {len(row)} where row 1 has {len(rows[0])}: {reason}."
            )


def checked_items(cells: Row, name: str) -> list[str]:
    items = []
    for number, item in enumerate(cells, 1):
        if item is None:
            raise ValueError(f"{name} {number} is blank. Fill in the empty place, or take it out.")
        if len(item) > MAX_ITEM_LENGTH and len(characters(item)) > MAX_ITEM_LENGTH:
            raise ValueError(f"{name} {number} is longer than {MAX_ITEM_LENGTH} characters.")
        items.append(item)
    return items
