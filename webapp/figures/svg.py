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
CHARACTER = regex.compile(r"\X")
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
NEEDS_CARE = re.compile(f"[<>&\"']|{NOT_XML.pattern}")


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
    spelt = str(text)
    return NOT_XML.sub("▯", escape(spelt)) if NEEDS_CARE.search(spelt) else spelt


def tag(name: str, kind: str = "", body: str = "", **attributes: object) -> str:
    """`kind` is its class, `body` is markup, and `aria_label` stands for `aria-label`."""
    spelt = f' class="{safe(kind)}"' if kind else ""
    for key, value in attributes.items():
        if type(value) is int or type(value) is float:
            spelt += f' {key.replace("_", "-")}="{value:g}"'
        elif value is not None:
            spelt += f' {key.replace("_", "-")}="{safe(value)}"'
    return f"<{name}{spelt}>{body}</{name}>"


def rect(box: Box, kind: str = "", **attributes: object) -> str:
    return tag("rect", kind, "", **attributes).replace(">", placed(box), 1)


@lru_cache(maxsize=4096)
def placed(box: Box) -> str:
    return ' x="{:g}" y="{:g}" width="{:g}" height="{:g}">'.format(*box)


def text(x: float, y: float, words: object, kind: str = "", **attributes: object) -> str:
    if attributes:
        return tag("text", kind, safe(words), x=x, y=y, **attributes)
    classes = f' class="{safe(kind)}"' if kind else ""
    return f'<text{classes} x="{x:g}" y="{y:g}">{safe(words)}</text>'


def moved(x: float, y: float) -> str:
    return f"translate({x:g} {y:g})"


def width_of(label: str) -> int:
    """In narrow characters. An ideograph or an emoji takes two."""
    if label.isascii():
        return len(label)
    return wide_width_of(label) if len(label) < 40 else wide_width_of.__wrapped__(label)


@lru_cache(maxsize=4096)
def wide_width_of(label: str) -> int:
    return sum(1 + (east_asian_width(each[0]) in "WF") for each in CHARACTER.findall(label))


@lru_cache(maxsize=1024)
def glyph(character: str) -> str:
    """Spaces count in a string, so they must be seen."""
    is_blank = all(category(point) in ("Cc", "Cf", "Zs", "Zl", "Zp") for point in character)
    return BLANKS.get(character, "▯") if is_blank and character else character


def visible(characters: Iterable[str]) -> str:
    if isinstance(characters, str) and characters.isascii() and characters.isprintable():
        return characters.replace(" ", BLANKS[" "])
    each = CHARACTER.findall(characters) if isinstance(characters, str) else characters
    return "".join(map(glyph, each))
