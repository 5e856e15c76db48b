"""A plan's text, cut into slides."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

MAX_CHARACTERS = 50_000
MAX_SLIDES = 100

# With raw HTML and images off, a plan can hold nothing that runs, or that loads from elsewhere.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")
BARE_ADDRESS = re.compile(r"^ {0,3}((?:https?:/)?/[^\s<>]+)[ \t]*$")
SPACED_ADDRESS = re.compile(r"\]\(((?:https?:/)?/[^\s()<>]*\?[^()<>\"]*)\)")


class PlanError(ValueError):
    pass


class BrokenLinkError(ValueError):
    """A link to this site that leads nowhere. Its message is the reason."""


# Gives a link's address on this server, or None for another site's. Raises BrokenLinkError.
# With it comes whether that page can stand on a slide.
Locate = Callable[[str], tuple[str, bool] | None]


@dataclass
class Slide:
    title: str = ""
    html: str = ""
    figure: str = ""  # the address of its first link to one of our figures
    broken: list[tuple[str, str]] = field(default_factory=list)  # each link, and why


def sources(text: str) -> list[str]:
    """Each slide's own Markdown."""
    if len(text) > MAX_CHARACTERS:
        raise PlanError(f"A plan may have {MAX_CHARACTERS:,} characters; this has {len(text):,}.")
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    tokens = MARKDOWN.parse("\n".join(lines))
    starts = [t.map[0] for t in tokens if t.type == "heading_open" and t.map and not t.level]
    parts = ["\n".join(lines[start:end]) for start, end in pairwise([0, *starts, len(lines)])]
    parts = [part.strip("\n").rstrip() for part in parts if part.strip()]
    if len(parts) > MAX_SLIDES:
        raise PlanError(f"A plan may have {MAX_SLIDES} slides; this has {len(parts):,}.")
    return parts


def swapped(text: str, number: int) -> str:
    """The plan with slide `number`, counting from 1, and the next one exchanged."""
    parts = sources(text)
    if not 0 < number < len(parts):
        return text
    # Text before the first heading would join the slide above it.
    if MARKDOWN.parse(parts[number - 1])[0].type != "heading_open":
        parts[number - 1] = f"# Untitled\n\n{parts[number - 1]}"
    parts[number - 1], parts[number] = parts[number], parts[number - 1]
    return "\n\n".join(parts) + "\n"


def read_slides(text: str, locate: Locate) -> list[Slide]:
    parts = sources(text)
    definitions: dict[str, Any] = {}  # of reference links, which any slide may use
    MARKDOWN.parse(text, definitions)
    return [read_slide(MARKDOWN.parse(with_links(part), definitions), locate) for part in parts]


def with_links(source: str) -> str:
    """In a paragraph, an address may stand alone on a line, and a link's query may have spaces."""
    lines = source.split("\n")
    for token in MARKDOWN.parse(source):
        for number in range(*token.map) if token.type == "paragraph_open" and token.map else ():
            line = SPACED_ADDRESS.sub(r"](<\1>)", lines[number])
            lines[number] = BARE_ADDRESS.sub(r"\n[\1](<\1>)\n", line)
    return "\n".join(lines)


def read_slide(tokens: list[Token], locate: Locate) -> Slide:
    slide = Slide()
    shown: list[Token] = []
    for token in tokens:
        had_figure = bool(slide.figure)
        children = token.children or []
        for link in (child for child in children if child.type == "link_open"):
            follow(link, slide, locate)
        kinds = [child.type for child in children]
        is_one_link = kinds[:1] == ["link_open"] and "link_close" not in kinds[:-1]
        if is_one_link and slide.figure and not had_figure and shown[-1].type == "paragraph_open":
            token.children = []  # the figure itself stands for it
        shown.append(token)
    if shown and shown[0].type == "heading_open":
        slide.title = "".join(child.content for child in shown[1].children or [])
        del shown[:3]
    slide.html = MARKDOWN.renderer.render(shown, MARKDOWN.options, {}).replace("<p></p>\n", "")
    return slide


def follow(link: Token, slide: Slide, locate: Locate) -> None:
    href = str(link.attrs["href"])
    try:
        found = locate(href)
    except BrokenLinkError as error:
        slide.broken.append((unquote(href), str(error)))
        del link.attrs["href"]
        return
    if found:
        link.attrs["href"], is_figure = found
        slide.figure = slide.figure or (found[0] if is_figure else "")
    else:
        link.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
