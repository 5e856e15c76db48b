"""Read text, numbers, lists and boards as people type or paste them.

Each function raises ValueError with a sentence to show beside the field.
"""

import re
from unicodedata import normalize

import regex

from webapp.life.limits import MAX_LESSON_SIDE

MAX_TEXT = 100
MAX_ITEMS = 200
MAX_ITEM_LENGTH = 20
MAX_MATRIX_SIDE = 20

PLAIN = str.maketrans("，、；［］（）−‘’“”\r", ",,;[]()-''\"\"\n", "\ufeff\u200b")
ASSIGNMENT = re.compile(r"[\w\s\[\]<>:]++=\s*+(?=[\[{(]|[\w.]*+\()")  # nums = [ or int[] a = {
NUMPY_CALL = re.compile(r"(?:np\.|numpy\.)?array\((.*?)(?:, ?dtype=[^()]*)?\)", re.DOTALL)
BRACKETED = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
QUOTED = r"""(?<![^\s,;])(?:"[^"\n]*"|'[^'\n]*')(?![^\s,;])"""
NUMBERS = re.compile(r"[-+\d.\s]+")
CELLS = {**dict.fromkeys("0.", 0), **dict.fromkeys("1Oo*#", 1)}


def characters(text: str) -> list[str]:
    """What a reader would count: an accented letter or a joined emoji is one."""
    return regex.findall(r"\X", normalize("NFC", text))


def read_text(text: str) -> list[str]:
    found = characters(text)
    if len(found) > MAX_TEXT:
        raise ValueError(f"Use at most {MAX_TEXT} characters; this has {len(found):,}.")
    return found


def read_integer(text: str) -> int:
    number = re.fullmatch(r"([-+]?) ?(\d{1,18})", normalize("NFKC", tidy(text)).replace("–", "-"))
    if not number:
        raise ValueError("Give a whole number of at most 18 digits, such as 2.")
    return int(number[1] + number[2])


def read_items(text: str) -> list[str]:
    text = unwrap(tidy(text))
    if BRACKETED.match(text):
        raise ValueError("Give one flat list, such as 1 2 3, with no brackets inside it.")
    items = split_items(text)
    if len(items) > MAX_ITEMS:
        raise ValueError(f"Use at most {MAX_ITEMS} items; this has {len(items):,}.")
    return short_enough(items)


def read_matrix(text: str) -> list[list[str]]:
    rows = split_rows(text)
    if len(rows) > 1 and all([len(item) for item in row] == [len(rows)] for row in rows):
        rows = [list(row[0]) for row in rows]  # 12/34: one character an item
    check_rectangle(rows, MAX_MATRIX_SIDE, "a turn in place needs a square, with equal rows")
    if len(rows) != len(rows[0]):
        raise ValueError(
            f"This is {len(rows)}×{len(rows[0])}, not square. A turn would make it "
            f"{len(rows[0])}×{len(rows)}, which cannot be done in the same slots."
        )
    return [short_enough(row) for row in rows]


def read_board(text: str) -> list[list[int]]:
    rows = [cells_of(row, is_array="[" in text) for row in split_rows(text)]
    if len(rows) == 1 and min(map(len, rows[0]), default=0) > 1:
        rows = [list(row) for row in rows[0]]  # 010 001 111: one row a word
    check_rectangle(rows, MAX_LESSON_SIDE, "a board needs rows of equal length")
    for number, row in enumerate(rows, 1):
        if strange := [cell for cell in row if cell not in CELLS]:
            raise ValueError(
                f"Row {number} has “{strange[0][:20]}”. A cell is 0 or . if dead, "
                "and 1, O, * or # if live."
            )
    return [[CELLS[cell] for cell in row] for row in rows]


def cells_of(row: list[str], is_array: bool) -> list[str]:
    if is_array or len(row) > 1:  # NumPy prints 0 and 1 as "0." and "1."
        row = [re.sub(r"^([01])\.0*$", r"\1", item) for item in row]
    return list(row[0].replace(" ", "")) if len(row) == 1 else row


def tidy(text: str) -> str:
    text = normalize("NFC", text).translate(PLAIN).strip()
    if start := ASSIGNMENT.match(text):
        text = text[start.end() :]
    text = re.sub(r"(?<=[\]})]) ?;$", "", text)
    return call[1] if (call := NUMPY_CALL.fullmatch(text)) else text


def unwrap(text: str) -> str:
    return text[1:-1].strip() if text[:1] + text[-1:] in ("[]", "{}", "()") else text


def split_items(text: str) -> list[str]:
    """Spaces separate items, except in words that something else separates: New York, Oslo."""
    text = text.strip().strip(",;").strip()
    bare = re.sub(QUOTED, "x", text)
    decimal = re.search(r"\d,\d+", bare)
    if decimal and re.search(r"(?<![,\s])\s*;|(?<![,\s])\s+[^,\s]", bare):
        raise ValueError(
            f"Is {decimal[0]} one number or two? Write decimals with a point, "
            "or put the same separator between all the items."
        )
    if re.search(r"[,;\t] *[,;]|\t *\t", bare):
        raise ValueError("An item is empty: two separators have nothing between them.")
    separators = r",;\t\n" if re.search(r"[,;\t\n]", bare) else r"\s"
    items: list[str] = []
    for quoted, piece in re.findall(rf"({QUOTED})|([^\s,;][^{separators}]*)", text):
        if quoted:
            items.append(quoted[1:-1])
        else:
            items += piece.split() if NUMBERS.fullmatch(piece) else [piece.strip()]
    return items


def split_rows(text: str) -> list[list[str]]:
    text = tidy(text)
    rows = BRACKETED.findall(text)
    if len(rows) < 2 or BRACKETED.sub("", text).strip("[]{}(),; \t\n"):
        text = unwrap(unwrap(text))
        rows = text.split(next((mark for mark in "\n;" if mark in text), "/"))
    return [items for row in rows if (items := split_items(row))]


def check_rectangle(rows: list[list[str]], side: int, reason: str) -> None:
    if not rows:
        raise ValueError("Type at least one row.")
    if max(len(rows), *map(len, rows)) > side:
        raise ValueError(f"Use at most {side} rows and {side} columns.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"Row {number} has {len(row)} where row 1 has {len(rows[0])}: {reason}."
            )


def short_enough(items: list[str]) -> list[str]:
    for number, item in enumerate(items, 1):
        if len(item) > MAX_ITEM_LENGTH and len(characters(item)) > MAX_ITEM_LENGTH:
            raise ValueError(f"Item {number} is longer than {MAX_ITEM_LENGTH} characters.")
    return items
