"""Figures as whole SVG documents: inline for a page, or standing alone as a picture."""

from collections.abc import Mapping, Sequence
from functools import cache

from webapp.figures.figure import Figure, mark_at
from webapp.figures.svg import ADVANCE, Box, moved, rect, safe, tag, text, width_of
from webapp.tracing.replay import Place

MARGIN = 10
CAPTION = 28
GAP = 28
# What each mark means, in words. Besides the marks, "live" and "copy" can be explained.
Key = Mapping[str, str]


def outer_size(figure: Figure) -> tuple[float, float]:
    width, height = figure.size
    caption = width_of(figure.caption) * 15 * ADVANCE
    return max(width, caption), height + CAPTION * bool(caption)


def captioned(figure: Figure, extra: str = "") -> str:
    caption, place = "", moved(0, 0)
    if figure.caption:
        width = outer_size(figure)[0]
        caption = text(width / 2, CAPTION / 2 - 3, figure.caption, "caption")
        place = moved((width - figure.size[0]) / 2, CAPTION)
    return caption + tag("g", "", figure.draw() + extra, transform=place)


def inline(
    figure: Figure,
    controls: Mapping[Place, str] = {},
    room: tuple[float, float] = (0, 0),
    scale: float = 0,
) -> str:
    """`controls` is HTML to lay over places. A small figure is centred in `room`, not blown up.

    Its width and height are the least at which it can be read, unless `scale` is given.
    """
    overlay = "".join(
        tag("foreignObject", "", html, **figure.box(place)._asdict())
        for place, html in controls.items()
    )
    width, height = outer_size(figure)
    wide, high = max(width + 2 * MARGIN, room[0]), max(height + 2 * MARGIN, room[1])
    least = (wide, high) if scale else (width + 2 * MARGIN, height + 2 * MARGIN)
    return tag(
        "svg",
        "drawing",
        captioned(figure, overlay),
        viewBox=f"{(width - wide) / 2:g} {(height - high) / 2:g} {wide:g} {high:g}",
        width=round(least[0] * (scale or figure.least_scale)),
        height=round(least[1] * (scale or figure.least_scale)),
        role="group",
        aria_label=f"{figure.caption}. {figure.description}".removeprefix(". "),
    )


@cache
def swatch(kind: str) -> str:
    box = Box(0, 0, 22, 22)
    if kind == "copy":
        return tag("g", "tile copy", rect(box.inset(2), rx=4))
    return rect(box.inset(3), "live") if kind == "live" else mark_at(box, kind)


def side_by_side(figures: Sequence[Figure]) -> tuple[float, float]:
    widths, heights = zip(*map(outer_size, figures), strict=True)
    return sum(widths) + GAP * (len(widths) - 1), max(heights)


def standalone(
    figures: Sequence[Figure], key: Key, style: str, room: tuple[float, float] = (0, 0)
) -> str:
    """The figures side by side over their key, on white. `room` gives frames one size."""
    parts, left = [], 0.0
    width, height = side_by_side(figures)
    for figure in figures:
        wide, high = outer_size(figure)
        parts.append(tag("g", "", captioned(figure), transform=moved(left, (height - high) / 2)))
        left += wide + GAP
    entries, left = "", 0.0
    for kind, meaning in key.items():
        entry = swatch(kind) + text(28, 11, meaning, "note start")
        entries += tag("g", "", entry, transform=moved(left, 0))
        left += 46 + width_of(meaning) * 14 * ADVANCE
    wide, high = max(width, room[0], left), max(height, room[1])
    page = Box(0, 0, wide, high + 38 * bool(key)).inset(-2 * MARGIN)
    body = tag("g", "", "".join(parts), transform=moved((wide - width) / 2, 0))
    body += tag("g", "", entries, transform=moved((wide - left + 18) / 2, high + 16))
    title = tag("title", "", safe(" ".join(figure.description for figure in figures)))
    return tag(
        "svg",
        "drawing",
        title + tag("style", "", style) + rect(page, "backing") + body,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(f"{side:g}" for side in page),
        width=page.width,
        height=page.height,
    )
