"""A tree that grows to the right. It is laid out whole, so that nothing moves as it grows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.figures.figure import Figure
from webapp.figures.svg import Box, moved, rect, safe, tag, text, width_of
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place

COLUMN, ROW, LEFT = 34, 26, 48


class Node(NamedTuple):
    parent: int  # the root is first, with parent -1, and the rest follow depth first
    column: float
    path: Sequence[str] = ()  # the characters on the way from the root, one a column
    label: str = ""  # a node with none is a dot
    is_solid: bool = False
    is_shown: bool = True
    name: str = ""  # by which a phrase lights it


@dataclass(kw_only=True)
class Tree(Figure):
    """A place is a node's index, and a mark colours the node and the edge to it."""

    nodes: list[Node]

    least_scale = 0.66

    @lazy
    def rows(self) -> list[float]:
        """Each leaf has a row of its own, and a fork sits midway between its outer branches."""
        below: list[list[int]] = [[] for _ in self.nodes]
        for index, node in enumerate(self.nodes[1:], 1):
            below[node.parent].append(index)
        leaves = [index for index, children in enumerate(below) if not children]
        rows: dict[int, float] = {index: row for row, index in enumerate(leaves)}
        for index, children in reversed(list(enumerate(below))):
            if children:
                rows[index] = (rows[children[0]] + rows[children[-1]]) / 2
        return [rows[index] for index in range(len(below))]

    @property
    def size(self) -> tuple[float, float]:
        right = max(node.column * COLUMN + 4 * width_of(node.label) for node in self.nodes)
        return LEFT + right + 16, (max(self.rows) + 1) * ROW

    @property
    def description(self) -> str:
        return f"A tree. Edges: {sum(node.is_shown for node in self.nodes) - 1}."

    def box(self, place: Place) -> Box:
        node = self.nodes[place[0]]
        width = 10 + 8 * width_of(node.label) if node.label else 18
        return Box(
            LEFT + node.column * COLUMN - width / 2, self.rows[place[0]] * ROW + 4, width, 18
        )

    def draw(self) -> str:
        edges, nodes = [], [text(LEFT - 28, self.box((0,)).centre[1], "root", "note")]
        for index, node in enumerate(self.nodes):
            if not node.is_shown:
                continue
            box, mark = self.box((index,)), self.marks.get((index,), "")
            x, y = box.centre
            if index:
                above = node.parent
                while not self.nodes[above].is_shown:
                    above = self.nodes[above].parent
                start, done = self.box((above,)).centre, len(self.nodes[above].path)
                line = tag("path", d=f"M{start[0]:g} {start[1]:g}V{y:g}H{x:g}")
                letters = enumerate(node.path[done:])
                line += "".join(
                    [letter(start[0] + (n + 0.5) * COLUMN, y, each) for n, each in letters]
                )
                edges.append(tag("g", f"edge {mark}", line, id=f"edge-{index}"))
            is_current = (index,) == self.current
            shape = tag("circle", r=8 if is_current else 5)
            if node.label:
                shape = rect(Box(-box.width / 2, -9, box.width, 18), rx=4) + text(0, 0, node.label)
            kind = f"node {mark}{' solid' * node.is_solid}{' current' * is_current}"
            named = {"id": f"node-{index}", "data_name": node.name or None}
            nodes.append(tag("g", kind, shape, **named, transform=moved(x, y)))
        return tag("g", "", "".join(edges)) + tag("g", "", "".join(nodes))


def letter(x: float, y: float, character: str) -> str:
    return f'<text x="{x:g}" y="{y:g}">{safe(character)}</text>'
