"""Split pasted text into cells, and into rows of cells. A blank cell is None.

The first of these rules that fits decides:

1. In one bracketed list, the data is what is inside.
2. Where tabs stand between cells, only tabs separate, as the csv module reads them.
3. Commas, semicolons and line breaks separate. So do spaces, between numbers or quoted strings,
   or where nothing else does.
"""

import csv
import io
import re
from itertools import accumulate, pairwise

from webapp.lessons.literals import STRING, inside_list, masked

Row = list[str | None]

QUOTED = rf"(?<![^\s,;]){STRING}(?![^\s,;])"
BLANK = r"(?<=[,;])\s*+(?=[,;])"
NUMBERS = re.compile(r"[-+\d.]++\s[-+\d.\s]++")
EDGE = ",; \t\n"
TAB_BETWEEN_CELLS = re.compile(r"[^\s,;] *+\t[ \t]*+\S")
BRACKETED = r"[\[{(]([^\[\]{}()]*+)[\]})]"
CALL = r"(?:(?<![\w.])[\w.]++!?)?"  # each row of List.of(List.of(1, 2), List.of(3, 4))
INNER_LIST = re.compile(r"(?<!\w)[\[{][^\[\]{},]*+,[^\[\]{}]*+[\]}]")
CALL_WITH_COMMA = re.compile(r"\w[\[{(][^\[\]{}(),]*+,[^\[\]{}()]*+[\]})]")
# Past this many, rows are not worth splitting: even with blank ones dropped they are too many.
MAX_LINES = 200


class TooManyRows(ValueError):
    pass


def split_items(text: str) -> Row:
    inside = inside_list(text)
    if inside is None and TAB_BETWEEN_CELLS.search(text):
        rows = without_margin(filled_rows(split_table(text.strip())))
        return [cell for row in rows for cell in row]
    text = (text if inside is None else inside).strip(EDGE)
    bare = masked(text)
    if re.match(BRACKETED, bare) or INNER_LIST.search(bare):
        raise ValueError("Give one flat list, such as 1 2 3, with no brackets inside it.")
    if CALL_WITH_COMMA.search(bare):
        raise ValueError(
            "A comma inside brackets would cut an item in two. Give only the list, "
            "such as 1 2 3, or put that item in quotes."
        )
    if inside is None and re.match(r"[\[{][^\s,;][^\]}]*+\Z", bare):
        raise ValueError(f"The list opens with {text[0]} and never closes. Is part of it missing?")
    return split_cells(text) if inside is None else split_list(text)


def split_rows(text: str) -> list[Row]:
    """Outside a bracketed list, a blank line between two rows is a row of no cells."""
    inside = inside_list(text)
    is_list = inside is not None
    text = text if inside is None else inside
    bare = masked(text)
    bracketed = re.compile(CALL + BRACKETED if is_list and ";" not in bare else BRACKETED)
    around, count = bracketed.subn("[]", bare)
    only_rows = count > 1 and not around.strip("[]{}()" + EDGE)
    if only_rows and (is_list or not TAB_BETWEEN_CELLS.search(around)):
        rows = [text[row.start(1) : row.end(1)] for row in bracketed.finditer(bare)]
        is_list = True
    elif not is_list and is_table(text):
        return trimmed(split_table(text))
    else:
        mark = next((mark for mark in "\n;" if mark in bare.strip().rstrip(";")), "/")
        ends = accumulate(len(row) + 1 for row in bare.split(mark))
        rows = [text[start : end - 1].strip() for start, end in pairwise([0, *ends])]
        if is_list:
            rows = [row for row in rows if row]
    if len(rows) - (0 if is_list else rows.count("")) > MAX_LINES:
        raise TooManyRows
    if is_list:
        return [split_list(row) for row in rows]
    return trimmed([split_cells(row) if row else [] for row in rows])


def trimmed(rows: list[Row]) -> list[Row]:
    written = [number for number, row in enumerate(rows) if row]
    return rows[written[0] : written[-1] + 1] if written else []


def is_table(text: str) -> bool:
    """Tabs that only indent a row, or follow its commas, do not make a table."""
    return "\t" in text and bool(TAB_BETWEEN_CELLS.search(text) or not re.search(r"\S *+\S", text))


def split_table(text: str) -> list[Row]:
    lines = csv.reader(io.StringIO(text), "excel-tab", skipinitialspace=True, strict=True)
    try:
        return [[table_cell(cell) if cell else None for cell in row] for row in lines]
    except csv.Error:
        raise ValueError(
            f"Row {lines.line_num} has a cell that opens with a quote and does not end with one."
        ) from None


def table_cell(cell: str) -> str | None:
    cell = cell.strip()
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell or None


def split_list(text: str) -> Row:
    """Inside brackets, a line may wrap anywhere, and a last comma adds no cell."""
    text = text.strip(EDGE)
    bare = masked(text)
    if "," not in bare and ";" not in bare:
        text = text.replace("\n ", " ")  # NumPy indents the lines that it wraps
    return split_cells(text)


def split_cells(text: str) -> Row:
    """Spaces separate items, except in words that something else separates: New York, Oslo."""
    text = text.strip()
    core = text.strip(EDGE)
    if not core:
        return [None] * (text.count(",") + text.count(";") + 1)
    bare = masked(core)
    decimal = re.search(r"\d,\d+", bare)
    if decimal and re.search(r"(?<![,\s])(?:\s*+;|\s++[^,\s])", bare):
        raise ValueError(
            f"Is {decimal[0]} one number or two? Write decimals with a point, "
            "or put the same separator between all the items."
        )
    separators = "".join(mark for mark in ",;\t\n" if mark in bare)
    word = r"[^,;\t\n]" if separators else r"\S"
    cells: Row = []
    for quoted, piece in re.findall(rf"{BLANK}|({QUOTED})|([^\s,;]{word}*+)", core):
        if quoted:
            cells.append(quoted[1:-1].replace('""', '"') if quoted[0] == '"' else quoted[1:-1])
        elif NUMBERS.fullmatch(piece):
            cells += piece.split()
        else:
            cells.append(piece.strip() or None)
    # At either end, only the row's own separator marks a blank: the ; of "1, 2;" ends the row.
    marks = {*separators} & {*",;"} if len(cells) > 1 else {*",;"}
    before, _, after = text.partition(core)
    left, right = (sum(map(edge.count, marks)) for edge in (before, after))
    return [*[None] * left, *cells, *[None] * right]


def filled_rows(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.count(None) < len(row)]


def without_margin(rows: list[Row]) -> list[Row]:
    """Drop the wholly blank rows and columns that lie round the data."""
    if not any(None in row for row in rows):
        return rows
    filled = [number for number, row in enumerate(rows) if row.count(None) < len(row)]
    if not filled:
        return []
    left = min(blanks_before(rows[number]) for number in filled)
    right = max(len(rows[number]) - blanks_before(rows[number][::-1]) for number in filled)
    return [row[left:right] for row in rows[filled[0] : filled[-1] + 1]]


def blanks_before(row: Row) -> int:
    return next(column for column, cell in enumerate(row) if cell is not None)
