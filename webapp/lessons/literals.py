"""Find the data in pasted code: a bracketed list, a quoted string, named values.

Every pattern here takes time in proportion to the text, so most repeats are possessive.
"""

import re
from collections.abc import Iterator
from itertools import islice

CLOSING = {"[": "]", "{": "}", "(": ")"}
MAX_WRAPPERS = 5  # new ArrayList<>(List.of(1, 2)) has two
MAX_PAIRS = 8  # of brackets, side by side: int[][] m = new int[2][2] has four
MAX_NAMES = 20

STRING = r"""(?:"(?:[^"]++|"")*+"|'[^'\n]*+')"""
STRING_IN_CODE = re.compile(rf"(?<![^\s,;=:\[{{(]){STRING}(?![^\s,;:\]}})])")
BEFORE_LIST = re.compile(
    r"""(?: .*[^=]= | [^,\t]*[:>] | \s*+(?:>>>|\#|//)(?>.*\n) )?  # a =, label, prompt, comment
        \s*+ (?:return\ |new\ )?
        (?: (?:\[\d*+\])*+ [A-Za-z_](?:[\w.!\[\]]++|\(\))*+ (?:(?<=\])\ )? )?  # a function or type
    """,
    re.VERBOSE | re.DOTALL,
)
DECLARATOR = re.compile(r"(?<=[\w\]])(?:\[,*+\]|\(\)\.)")  # as in int[], int[,] or Solution().f
DECLARED = re.compile(r"\s*+[\[{=:]|\w")  # what follows those of a[3] = or [3]int
AFTER_LIST = re.compile(r"\s*+[,;.]?\s*+(?:(?:#|//|\w[\w ]*+=)[^\[{]*+)?")
MORE_STATEMENTS = re.compile(r" *+[;\n][^\[{]*+")
NAME_AT_END = re.compile(r"(?<![\w.])\w++\Z")  # O(n) and a[0] are items, not lists of one
CALL_OPENING = re.compile(r"(?<=[\w>!])\(")
LITERAL_OPENING = re.compile(r"\{|(?<![\w\])])\[(?!\d*+\][\w\[])")  # not a[0], int[] or []int
SIGN_OF_LIST = re.compile(r"[\[{,]")
MEMBERS = re.compile(r"(?:\s*+\.[A-Za-z_]\w*+)++")

INPUT_LABEL = re.compile(r"[\s*]*+(?:Example \d++:?[\s*]*+)?Input\**+ ?[:：\r\n]\**+")
OUTPUT_LABEL = re.compile(r"(?:Output|Explanation)\**+ ?[:：\r\n]")

DOUBLE, SINGLE = '"“”„', "'‘’"
TEXT = re.compile("|".join(rf"[{q}](?:[^{q}\\]++|\\.)*+[{q}]" for q in (DOUBLE, SINGLE)), re.DOTALL)
LABEL = re.compile(r"\s*+(?:\w++ ?[:：](?![:=]))?")
DECLARATION = re.compile(r"\s*+((?!\d)[\w$*&][\w :.*&<>\[\]]*+)(?<![.*&<>])\s*+=\s*+")
NOT_THE_NAME = re.compile(r"\[\w*+\]|(?<!:):(?!:).*")  # the ends of `char a[]` and `a: str`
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


def example_input(text: str) -> str:
    """The input of a worked example, without its output. A one-line field has no line breaks."""
    label = INPUT_LABEL.match(text)
    start = label.end() if label else 0
    output = OUTPUT_LABEL.search(text) and OUTPUT_LABEL.search(masked(text), start)
    given = text[start : output.start()].rstrip("*") if output else text[start:]
    # With no list or string to give, "Input:" and "Output:" may themselves be items.
    has_data = any(mark in given for mark in f"[{{{DOUBLE}{SINGLE}")
    return given if has_data and (label or "=" in given) else text


def inside_list(text: str) -> str | None:
    """What the innermost brackets round all the data hold, if the text is one list."""
    bare, found, is_call = masked(text), None, False
    for _ in range(MAX_WRAPPERS):
        if not (inside := (is_call and list_argument(bare)) or list_in(bare)):
            break
        is_call = bool(CALL_OPENING.match(bare, inside.start - 1))
        bare = bare[inside]
        text = found = text[inside]
    return found


def list_argument(bare: str) -> slice | None:
    """The inside of the one list among a call's arguments, as in `rotate([1, 2, 3], 2)`."""
    pairs = list(islice(bracket_pairs(bare), MAX_PAIRS))
    lists = [pair for pair in pairs if LITERAL_OPENING.match(bare, pair[0])]
    if len(pairs) == 1 and 2 * bare.count(",", *pairs[0]) > bare.count(","):
        lists = pairs  # a call that holds most of the values: List.of(1, 2, 3), 2
    if len(lists) != 1 or len(pairs) == MAX_PAIRS:
        return None
    return slice(lists[0][0] + 1, lists[0][1] - 1)


def list_in(bare: str) -> slice | None:
    """The inside of the first brackets that code leads up to, if only code follows them."""
    for start, end in islice(bracket_pairs(bare), MAX_PAIRS):
        before, after = bare[:start], bare[end:]
        if DECLARATOR.match(bare, start) or DECLARED.match(after):
            continue
        if BEFORE_LIST.fullmatch(before):
            if SIGN_OF_LIST.search(bare, start, end):  # np.arange(6).tolist() holds no list
                after = past_methods(after)
            is_alone = AFTER_LIST.fullmatch(after) or (
                "=" in before and MORE_STATEMENTS.fullmatch(after)
            )
            is_term = bare[start + 1 : end - 1].isalnum() and NAME_AT_END.search(before)
            return slice(start + 1, end - 1) if is_alone and not is_term else None
    return None


def past_methods(bare: str) -> str:
    """What follows a chain such as `.stream().toList()`, up to any call that takes a list."""
    for _ in range(MAX_PAIRS):
        if not (members := MEMBERS.match(bare)):
            break
        end = (
            pair_end(bare, members.end()) if bare.startswith("(", members.end()) else members.end()
        )
        if LITERAL_OPENING.search(bare, 0, end):
            break
        bare = bare[end:]
    return bare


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
    """Each name's value as it is written. A type or a keyword may stand beside the name."""
    values: dict[str, str] = {}
    bare = masked(text)
    position = label.end() if (label := LABEL.match(text)) else 0
    is_open = False  # after `nums = a`, the words of `b c k = 2` are more items, and not a type
    while position < len(text):
        left = DECLARATION.match(text, position)
        if not left or len(values) == MAX_NAMES or not (value := VALUE.match(text, left.end())):
            return {}
        *kind, name = NOT_THE_NAME.sub("", left[1]).split()
        name = name.lstrip("*&")
        if not name.lstrip("$").isidentifier() or name in values or (kind and is_open):
            return {}
        end = (
            pair_end(bare, value.end())
            if bare.startswith(tuple(CLOSING), value.end())
            else value.end()
        )
        if end <= left.end() or not (separator := VALUE_END.match(text, end)):
            return {}
        values[name] = text[left.end() : end]
        is_open = text[end - 1].isalnum() and not separator[0].strip(" ")
        position = separator.end()
    return values
