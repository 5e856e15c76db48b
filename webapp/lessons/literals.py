"""Find the data in pasted code: a bracketed list, a quoted string, named values.

Every pattern here takes time in proportion to the text, so most repeats are possessive.
"""

import re
from collections.abc import Iterator
from itertools import islice

CLOSING = {"[": "]", "{": "}", "(": ")"}
MAX_WRAPPERS = 4  # new ArrayList<>(List.of(1, 2)) has two
MAX_DECLARATORS = 8  # int[][] m = new int[2][2] has four

STRING = r"""(?:"(?:[^"]++|"")*+"|'[^'\n]*+')"""
STRING_IN_CODE = re.compile(rf"(?<![^\s,;=:\[{{(]){STRING}(?![^\s,;:\]}})])")
BEFORE_LIST = re.compile(
    r"""(?: .*= | [^,\t]*[:>] | \s*+(?:>>>|\#|//)(?>.*\n) )?  # assignment, label, prompt, comment
        \s*+ (?:return\ |new\ )?
        (?: (?:\[\d*+\])*+ [A-Za-z_][\w.!\[\]]*+ (?:(?<=\])\ )? )?  # a function or an array type
    """,
    re.VERBOSE | re.DOTALL,
)
DECLARATOR = re.compile(r"(?<=[\w\]])\[,*+\]")  # the brackets of int[] or int[,]
DECLARED = re.compile(r"\s*+[\[{=:]|\w")  # what follows those of a[3] = or [3]int
AFTER_LIST = re.compile(r"\s*+[,;.]?\s*+(?:(?:#|//|\w[\w ]*+=)[^\[{]*+)?")
MORE_STATEMENTS = re.compile(r" *+[;\n][^\[{]*+")
NAME_AT_END = re.compile(r"(?<![\w.])\w++\Z")  # O(n) and a[0] are items, not lists of one

DOUBLE, SINGLE = '"“”„', "'‘’"
TEXT = re.compile("|".join(rf"[{q}](?:[^{q}\\]++|\\.)*+[{q}]" for q in (DOUBLE, SINGLE)), re.DOTALL)
LABEL = re.compile(r"\s*+(?:\w++ ?[:：])?")
NAME = re.compile(r"\s*+([^\W\d]\w*+)\s*+=\s*+")
VALUE = re.compile(rf"{TEXT.pattern}|[^\s,;，=\[{{({DOUBLE}{SINGLE}]*+", re.DOTALL)
VALUE_END = re.compile(r"\s*+[,;，]\s*+|\s++|\Z")


def masked(text: str) -> str:
    """The text at the same length, with nothing in its strings that looks like punctuation."""
    return STRING_IN_CODE.sub(lambda string: '"'.ljust(len(string[0]) - 1, "x") + '"', text)


def unfenced(text: str) -> str:
    """What is inside Markdown's code marks, and behind Python's continuation prompts."""
    if len(parts := text.split("```")) == 3:
        text = re.sub(r"\A[\w+#-]* *\n", "", parts[1])
    elif inline := re.fullmatch(r"\s*+`([^`]{2,}+)`\s*+", text):
        text = inline[1]
    return text.replace("\n... ", "\n") if text.lstrip().startswith(">>>") else text


def inside_list(text: str) -> str | None:
    """What the innermost brackets round all the data hold, if the text is one list."""
    bare, found = masked(text), None
    for _ in range(MAX_WRAPPERS):
        if not (inside := list_in(bare)):
            break
        bare = bare[inside]
        text = found = text[inside]
    return found


def list_in(bare: str) -> slice | None:
    """The inside of the first brackets that code leads up to, if only code follows them."""
    for start, end in islice(bracket_pairs(bare), MAX_DECLARATORS):
        before, after = bare[:start], bare[end:]
        if DECLARATOR.match(bare, start) or DECLARED.match(after):
            continue
        if BEFORE_LIST.fullmatch(before):
            is_alone = AFTER_LIST.fullmatch(after) or (
                "=" in before and MORE_STATEMENTS.fullmatch(after)
            )
            is_term = bare[start + 1 : end - 1].isalnum() and NAME_AT_END.search(before)
            return slice(start + 1, end - 1) if is_alone and not is_term else None
    return None


def bracket_pairs(bare: str) -> Iterator[tuple[int, int]]:
    """The start and end of each outermost pair, up to the first that is never closed."""
    end, opening = 0, re.compile(r"[\[{(]")
    while (found := opening.search(bare, end)) and (end := pair_end(bare, found.start())):
        yield found.start(), end


def pair_end(bare: str, start: int) -> int:
    """Just past the bracket that closes the one at `start`, or 0 if none does."""
    opening, depth, end = bare[start], 0, start
    while (close := bare.find(CLOSING[opening], end)) >= 0:
        depth += bare.count(opening, end, close) - 1
        end = close + 1
        if not depth:
            return end
    return 0


def inside_quotes(text: str) -> str | None:
    text = text.strip()
    return re.sub(r"""\\(["'\\])""", r"\1", text[1:-1]) if TEXT.fullmatch(text) else None


def assignments(text: str) -> dict[str, str]:
    values: dict[str, str] = {}
    bare = masked(text)
    position = label.end() if (label := LABEL.match(text)) else 0
    while position < len(text):
        name = NAME.match(text, position)
        if not name or name[1] in values or not (value := VALUE.match(text, name.end())):
            return {}
        end = (
            pair_end(bare, value.end())
            if bare.startswith(tuple(CLOSING), value.end())
            else value.end()
        )
        if end <= name.end() or not (separator := VALUE_END.match(text, end)):
            return {}
        written = text[name.end() : end]
        string = inside_quotes(written)
        values[name[1]] = written if string is None else string
        position = separator.end()
    return values
