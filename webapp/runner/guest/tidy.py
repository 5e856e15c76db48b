"""Mend what pasting does to code. Every line keeps its number."""

import ast
import re
from collections.abc import Iterator

FENCE = re.compile(r"\s*(```|~~~)[\w+ ]*\s*")
SPACES = str.maketrans("\xa0\u2002\u2003\u2009\u202f", "     ", "\u200b\ufeff") | {0x3000: "  "}
QUOTES = str.maketrans("‘’“”", "''\"\"")
INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


def tidy(code: str) -> tuple[str, ast.Module | None]:
    """The least changed version that parses, so that the strings in sound code stay as they are.

    If none does, the one that gets furthest, whose error is then the student's own.
    """
    furthest = 0, code
    for version in versions(code):
        try:
            return version, ast.parse(version, "<program>")
        except SyntaxError as error:
            if (error.lineno or 0) >= furthest[0]:
                furthest = error.lineno or 0, version
        except (ValueError, RecursionError, MemoryError):
            break
    return furthest[1], None


def versions(code: str) -> Iterator[str]:
    yield code
    code = unfenced(code)
    for plainer in code, code.translate(SPACES), code.translate(SPACES | QUOTES):
        for tab in 8, 4:
            yield unindented(with_spaces(plainer, tab))


def with_spaces(code: str, tab: int) -> str:
    return INDENT.sub(lambda indent: indent[0].expandtabs(tab), code)


def unindented(code: str) -> str:
    """Take off the first statement's indent. A comment or a string's line may have less."""
    first = re.search(r"^( *)[^\s#]", code, re.MULTILINE)
    return re.sub(f"(?m)^{first[1]}", "", code) if first else code


def unfenced(code: str) -> str:
    """Blank the Markdown fences, and any prose outside a pair of them."""
    lines = code.split("\n")
    fences = [number for number, line in enumerate(lines) if FENCE.fullmatch(line)]
    kept = range(fences[0], fences[1]) if len(fences) > 1 else range(len(lines))
    return "\n".join(line * (n in kept and n not in fences) for n, line in enumerate(lines))
