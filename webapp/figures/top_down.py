"""A tree that grows downward. It is laid out whole, so that nothing moves as it grows."""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from webapp.figures.figure import Figure
from webapp.figures.svg import ADVANCE, Box, moved, rect, safe, tag, text, width_of
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place

LETTER, LINE = 15 * ADVANCE, 15
BESIDE, ABOVE = 8, 26  # the gaps between nodes


@dataclass
class Branch:
    parent: int  # the root is first, with parent -1, and the rest follow depth first
    lines: Sequence[str]
    value: str = ""  # it sits on the edge above the node, and always has room kept for it
    has_value: bool = True
    is_shown: bool = True
    twins: int | None = None  # nodes with the same number share a colour, and light together
    note: str = ""  # below a node that has no children
    kind: str = ""  # a class for the node and its edge, and the name by which a phrase lights it


@lru_cache(maxsize=256)
def centres(parents: tuple[int, ...], widths: tuple[float, ...]) -> list[float]:
    """Each subtree stands as close to those on its left as their outlines allow."""
    children: list[list[int]] = [[] for _ in parents]
    for index, parent in enumerate(parents[1:], 1):
        children[parent].append(index)
    outlines: dict[int, list[tuple[float, float]]] = {}  # each level's left and right edge
    offsets = [0.0] * len(parents)  # from the parent
    for index in reversed(range(len(parents))):
        below: list[tuple[float, float]] = []
        for child in children[index]:
            outline = outlines.pop(child)
            overlaps = (old[1] + BESIDE - new[0] for old, new in zip(below, outline, strict=False))
            shift = offsets[child] = max(overlaps, default=0)
            for level, (left, right) in enumerate(outline):
                start = below[level][0] if level < len(below) else left + shift
                below[level : level + 1] = [(start, right + shift)]
        middle = offsets[children[index][-1]] / 2 if below else 0
        for child in children[index]:
            offsets[child] -= middle
        outlines[index] = [(-widths[index] / 2, widths[index] / 2)]
        outlines[index] += [(left - middle, right - middle) for left, right in below]
    found = [-min(left for left, _ in outlines[0])]
    for parent, offset in zip(parents[1:], offsets[1:], strict=True):
        found.append(found[parent] + offset)
    return [round(x, 1) for x in found]


def tint(number: int) -> str:
    """Steps of the golden angle keep any few hues far apart."""
    channels = hls_to_rgb((0.88 + number * 0.382) % 1, 0.5, 0.8)
    return "#" + bytes(round(255 * each) for each in channels).hex()


@dataclass(kw_only=True)
class TopDownTree(Figure):
    """A place is a node's index, and a mark colours the node and the edge to it."""

    nodes: list[Branch]

    least_scale = 0.66
    margin: ClassVar[int] = 0  # on the left

    def face_size(self, node: Branch) -> tuple[float, float]:
        return round(max(map(width_of, node.lines)) * LETTER) + 12, len(node.lines) * LINE + 7

    def face(self, node: Branch) -> str:
        """What is inside a node, about its centre."""
        top = -LINE * (len(node.lines) - 1) / 2
        return "".join(text(0, top + LINE * row, line) for row, line in enumerate(node.lines))

    @lazy
    def layout(self) -> tuple[list[Box], tuple[float, float]]:
        sizes = [self.face_size(node) for node in self.nodes]
        widths = tuple(
            max(size[0], max(width_of(node.value), width_of(node.note)) * LETTER + 4)
            for node, size in zip(self.nodes, sizes, strict=True)
        )
        parents = tuple(node.parent for node in self.nodes)
        across = [self.margin + x for x in centres(parents, widths)]
        pitch = max(height for _, height in sizes) + ABOVE
        boxes: list[Box] = []
        for node, x, (width, height) in zip(self.nodes, across, sizes, strict=True):
            top = boxes[node.parent].y + pitch if boxes else 18
            boxes.append(Box(x - width / 2, top, width, height))
        right = max(x + width / 2 for x, width in zip(across, widths, strict=True))
        return boxes, (right, max(box.y for box in boxes) + pitch - ABOVE + LINE)

    @property
    def size(self) -> tuple[float, float]:
        return self.layout[1]

    @property
    def description(self) -> str:
        return f"A tree. Nodes: {sum(node.is_shown for node in self.nodes)}."

    def box(self, place: Place) -> Box:
        return self.layout[0][place[0]]

    def draw(self) -> str:
        boxes, edges, nodes = self.layout[0], [], []
        for index, (node, box) in enumerate(zip(self.nodes, boxes, strict=True)):
            if not node.is_shown:
                continue
            kind, (x, y) = f"{node.kind} {self.marks.get((index,), '')}".strip(), box.centre
            if index:
                above = boxes[node.parent]
                line = f"M{above.centre[0]:g} {above.y + above.height:g}L{x:g} {box.y - 15:g}v15"
                edges.append(f'<path class="limb {kind}" d="{line}"></path>')
            body = self.draw_node(node, box.width, box.height)
            kind += " current" * ((index,) == self.current)
            name = f' data-name="{node.kind}"' if node.kind else ""
            nodes.append(f'<g class="branch {kind}"{name} transform="{moved(x, y)}">{body}</g>')
        return tag("g", "", "".join(edges)) + tag("g", "", "".join(nodes))

    def draw_node(self, node: Branch, width: float, height: float) -> str:
        body = outline(width, height, node.twins) + self.face(node)
        if node.value and node.has_value:
            body += pill(node.value, -height / 2 - 8)
        return body + (text(0, height / 2 + 9, node.note, "aside") if node.note else "")


@lru_cache(maxsize=1024)
def outline(width: float, height: float, twins: int | None) -> str:
    box = Box(-width / 2, -height / 2, width, height)
    if twins is None:
        return rect(box, rx=5)
    name = f"twins-{twins}"
    colour = rect(box, "tint", rx=5, fill=tint(twins), data_name=name, data_points=name)
    return rect(box, rx=5) + colour


@lru_cache(maxsize=1024)
def pill(value: str, y: float, kind: str = "") -> str:
    width = round(width_of(value) * LETTER) + 8
    shape = rect(Box(-width / 2, y - 8, width, 16), rx=8)
    return tag("g", f"pill {kind}", f'{shape}<text y="{y:g}">{safe(value)}</text>')
