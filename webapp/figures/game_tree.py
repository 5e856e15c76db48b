"""A tree of tic-tac-toe boards. A value is X's on every row: +1 if X wins, and -1 if O does."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from webapp.figures.bits import squares_of
from webapp.figures.svg import Box, rect, tag, text
from webapp.figures.top_down import BESIDE, Branch, TopDownTree, pill
from webapp.tracing.lazy import lazy

SQUARE = 12
SIDE = 3 * SQUARE + 2
LABELS = 56  # the width of the rows' labels
VALUES = {1: "+1", 0: "0", -1: "−1"}
WINNERS = {"+1": "x-wins", "−1": "o-wins"}


@dataclass
class Board(Branch):
    x: int = 0
    o: int = 0
    newest: int = 0  # the bit of the move that led here
    has_moves: bool = True


@lru_cache(maxsize=8192)
def pieces(x: int, o: int, newest: int) -> str:
    def centres(bits: int) -> list[tuple[int, int]]:
        return [((n % 3 - 1) * SQUARE, (n // 3 - 1) * SQUARE) for n in squares_of(bits)]

    grid = tag("path", "grid", d="M-6-17v34M6-17v34M-17-6h34M-17 6h34")
    new = [rect(Box(a - 6, b - 6, SQUARE, SQUARE), "newest") for a, b in centres(newest)]
    crosses = [f"M{a - 3} {b - 3}l6 6m0-6l-6 6" for a, b in centres(x)]
    rings = [f"M{a - 3.3:g} {b}a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0" for a, b in centres(o)]
    return "".join(new) + grid + tag("path", "pieces", d="".join(crosses + rings))


@lru_cache(maxsize=8192)
def board(x: int, o: int, newest: int, value: str) -> str:
    frame = rect(Box(-SIDE / 2, -SIDE / 2, SIDE, SIDE), rx=3)
    worth = pill(value, -SIDE / 2 - 8, WINNERS.get(value, "")) if value else ""
    return frame + pieces(x, o, newest) + worth


@dataclass(kw_only=True)
class GameTree(TopDownTree):
    margin = LABELS
    least_scale = 0.7

    def face_size(self, node: Branch) -> tuple[float, float]:
        return SIDE, SIDE

    def draw_node(self, node: Branch, width: float, height: float) -> str:
        assert isinstance(node, Board)
        return board(node.x, node.o, node.newest, node.value)

    def draw(self) -> str:
        rows = {
            box.centre[1]: node.x.bit_count() == node.o.bit_count()
            for node, box in zip(self.nodes, self.layout[0], strict=True)
            if isinstance(node, Board) and node.has_moves
        }
        labels = [
            text(0, y, "X max" if is_x else "O min", "note start") for y, is_x in rows.items()
        ]
        return super().draw() + "".join(labels)


@dataclass(kw_only=True)
class OpenedLine(GameTree):
    """Only one board of a row has children, so each row is centred, whichever that is."""

    @lazy
    def layout(self) -> tuple[list[Box], tuple[float, float]]:
        sizes, placed = Counter(node.parent for node in self.nodes), Counter[int]()
        pitch, boxes = SIDE + BESIDE, list[Box]()
        for node in self.nodes:
            left = LABELS + ((9 - sizes[node.parent]) / 2 + placed[node.parent]) * pitch
            boxes.append(Box(left, boxes[node.parent].y + 2 * SIDE if boxes else 18, SIDE, SIDE))
            placed[node.parent] += 1
        return boxes, (LABELS + 9 * pitch - BESIDE, boxes[-1].y + SIDE)
