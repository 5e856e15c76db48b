"""From the bytes of any pattern file to a Pattern. The format is told by content, never by name."""

import gzip
import io
import re
import zlib

from ..budget import NO_DEADLINE, Budget
from ..errors import LifeError, quoted
from ..limits import MAX_FILE_BYTES, MAX_FILE_SIZE
from ..pattern import Bounds, Cells, Pattern, bounds_of
from ..rules import Rule
from .life10x import BLOCK_START, read_life_105, read_life_106
from .macrocell import read_macrocell
from .plaintext import read_plaintext
from .rle import HEADER, read_rle
from .source import Contents, error_at, line_pattern

_GZIP_MAGIC = b"\x1f\x8b"
# Other kinds of file that people try to open, by their first bytes.
_OTHER_KINDS = {
    (b"\xff\xfe", b"\xfe\xff"): "This text is in UTF-16. Save it again as UTF-8, and open that.",
    (b"PK\x03\x04",): "This is a zip archive. Unpack it, and open one of the patterns inside.",
    (b"#MCell",): "This is an MCell file. Open it in Golly, save it as RLE, and open that.",
}
_FIRST_BYTES = 64  # UTF-16 with no byte-order mark, and most binary files, have a zero among them

_CODE_MARK = re.compile(r"```(?:[a-z]++(?= *+$))?|\[/?code\]", re.IGNORECASE | re.MULTILINE)
_CHARACTERS_PER_ITEM = 2  # of a Budget, for the searches that tell the format
_LONGEST_PREAMBLE = 200  # lines
_NOT_PROSE = re.compile(r"^ *+(?:x *+=|[.*]|\[M2\])|\$|rule *+=", re.IGNORECASE)
_COMMENTS = re.compile(r"(?:[ \n]*+[#!].*+\n?)*+(?: *+\n)*+")
_EMPTY_RLE = re.compile(r"((?:\s*+#.*+\n)*+)\s*+!\s*+")
_LIFE_VERSION = line_pattern(r"#Life *1\.0([56])")
_PICTURE_ROW = line_pattern(r"[.*ox# ]++$")
_GRID_OF_BITS = re.compile(r"[\s\[{]*+[01][01\s,;/\[\]{}]*+")
# With no header to vouch for it, RLE must show a $, a count or a closing !: "boo" is only a word.
_BARE_RLE = re.compile(
    r"""[\d\s$]*+ (?=[.bBoOA]) (?i: [\d\s.abo]*+ \$ )  # cells, and then a next row
      | (?i: [\s$]*+ (?=[\d\s]*+[bo]) [bo\s]*+ \d [\dbo\s]*+ ) (?:!|\Z)  # one row, with a count
      | [bo ]++! | [BO ]++!""",
    re.VERBOSE,
)


def read_pattern(
    data: bytes | str, rule: Rule | None = None, budget: Budget = NO_DEADLINE
) -> Pattern:
    """The pattern in a file or in pasted text. A `rule` takes the place of the file's own."""
    if isinstance(data, str):
        data = data.encode(errors="replace")
    text = _text_of(data)
    budget.check(len(text) // _CHARACTERS_PER_ITEM)
    contents = _read(_unwrapped(text), rule, budget)
    budget.check(len(contents.cells))
    return Pattern(_placed(contents), contents.rule, contents.generation)


def _text_of(data: bytes) -> str:
    if data.startswith(_GZIP_MAGIC):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise LifeError("The file is gzipped, but damaged or cut short.") from None
    for first_bytes, refusal in _OTHER_KINDS.items():
        if data.startswith(first_bytes):
            raise LifeError(refusal)
    if b"\0" in data[:_FIRST_BYTES]:
        raise LifeError(
            "This is in UTF-16, or is not text. Save the pattern as UTF-8, and open that."
        )
    if len(data) > MAX_FILE_BYTES:
        raise LifeError(f"A pattern file may be at most {MAX_FILE_SIZE}, unpacked.")
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace").read()
    return text.replace("\t", " ").replace("\N{NO-BREAK SPACE}", " ")


def _unwrapped(text: str) -> str:
    """Without the prose above the pattern, or what lies outside a code block. No line moves."""
    kept: list[str] = []
    start, is_in_code = 0, False
    while len(kept) < _LONGEST_PREAMBLE and start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        line = text[start:end]
        if line.lstrip()[:1] in ("", "#", "!"):
            kept.append(line)
        elif not is_in_code and (mark := _CODE_MARK.search(line)):
            end, is_in_code = start + mark.end(), True
        elif not is_in_code and _is_prose(line) and text[end : end + _LONGEST_PREAMBLE].strip():
            kept.append("\n")
        else:
            break
        start = end
    closing = _CODE_MARK.search(text, start) if is_in_code else None
    return "".join(kept) + text[start : closing.start() if closing else None]


def _is_prose(line: str) -> bool:
    """It must look like no part of a pattern, or a damaged first row would be dropped unseen."""
    letters = {character for character in set(line.lower()) if character.isalpha()}
    return len(letters - set("abox")) > 1 and not _NOT_PROSE.search(line)


def _read(text: str, rule: Rule | None, budget: Budget) -> Contents:
    comments = _COMMENTS.match(text)
    start = comments.end() if comments else 0
    version = _LIFE_VERSION.search(text, 0, start)
    if text.lstrip()[:4].upper() == "[M2]":
        return read_macrocell(text, rule, budget)
    if version:
        return (read_life_105 if version[1] == "5" else read_life_106)(text, rule, budget)
    if empty := _EMPTY_RLE.fullmatch(text):
        return read_rle(text, empty.end(1), rule, budget)
    if HEADER.match(text, start) or _BARE_RLE.match(text, start):
        return read_rle(text, start, rule, budget)
    if _PICTURE_ROW.match(text, start) or (start == len(text) and _PICTURE_ROW.search(text)):
        if BLOCK_START.search(text):
            return read_life_105(text, rule, budget)
        return read_plaintext(text, start, rule, budget)
    if not (line := text[start:].partition("\n")[0].strip()):
        raise LifeError("There is no pattern here: the text is blank or holds only comments.")
    if _GRID_OF_BITS.fullmatch(text, start):
        cause = "Cells written as 0 and 1 are not a pattern file. Put each row on its own line"
        raise error_at(text, start, f"{cause}, with a dot for 0 and an O for 1.")
    cause = "is not the start of an RLE, plaintext, Life 1.05, Life 1.06 or macrocell pattern."
    raise error_at(text, start, f"{quoted(line)} {cause}")


def _placed(contents: Contents) -> Cells:
    """On a board with edges, a pattern that does not say where it lies goes in the middle."""
    cells, edges = contents.cells, contents.rule.edges
    if contents.has_position or edges is None:
        return cells
    box = bounds_of(cells)
    width, height = contents.stated_size
    if (
        box.left + box.width <= width <= edges.width
        and box.top + box.height <= height <= edges.height
    ):
        box = Bounds(0, 0, width, height)
    cells -= (box.left + box.width // 2, box.top + box.height // 2)
    return cells
