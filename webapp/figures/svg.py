"""SVG as text, and the measures of the monospaced font that figures use."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import NamedTuple
from unicodedata import category, east_asian_width

import regex

ADVANCE = 0.602  # a character's width, as a share of the font's size
BLANKS = {" ": "␣", "\t": "⇥", "\n": "↵", "\r\n": "↵"}
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def reaching(self, last: "Box") -> "Box":
        return Box(self.x, self.y, last.x + last.width - self.x, last.y + last.height - self.y)

    @property
    def path(self) -> str:
        return f"M{self.x:g} {self.y:g}h{self.width:g}v{self.height:g}h{-self.width:g}z"


def safe(text: object) -> str:
    return NOT_XML.sub("▯", escape(str(text)))


def attribute(value: object) -> str:
    return f"{value:g}" if isinstance(value, int | float) else safe(value)


def tag(name: str, kind: str = "", body: str = "", **attributes: object) -> str:
    """`kind` is its class, `body` is markup, and `aria_label` stands for `aria-label`."""
    spelt = "".join(
        f' {key.replace("_", "-")}="{attribute(value)}"'
        for key, value in {"class": kind or None, **attributes}.items()
        if value is not None
    )
    return f"<{name}{spelt}>{body}</{name}>"


def rect(box: Box, kind: str = "", **attributes: object) -> str:
    return tag("rect", kind, "", x=box.x, y=box.y, width=box.width, height=box.height, **attributes)


def text(x: float, y: float, words: object, kind: str = "", **attributes: object) -> str:
    return tag("text", kind, safe(words), x=x, y=y, **attributes)


def moved(x: float, y: float) -> str:
    return f"translate({x:g} {y:g})"


def width_of(label: str) -> int:
    """In narrow characters. An ideograph or an emoji takes two."""
    if label.isascii():
        return len(label)
    return sum(1 + (east_asian_width(each[0]) in "WF") for each in regex.findall(r"\X", label))


@lru_cache(maxsize=1024)
def glyph(character: str) -> str:
    """Spaces count in a string, so they must be seen."""
    is_blank = all(category(point) in ("Cc", "Cf", "Zs", "Zl", "Zp") for point in character)
    return BLANKS.get(character, "▯") if is_blank and character else character


def visible(characters: Iterable[str]) -> str:
    each = regex.findall(r"\X", characters) if isinstance(characters, str) else characters
    return "".join(map(glyph, each))
