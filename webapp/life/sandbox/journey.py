"""Following a board's recipe to its generation."""

from ..errors import LifeError
from ..limits import JUMP_SECONDS, MAX_GENERATION
from ..pattern import as_cells
from ..universe import Universe
from .board import Board, cells_in, edited_at
from .effort import Effort
from .patterns import HEAVY_TEXT, read

_HEAVY_EDITS = 100


class Journey:
    """A universe on its way. It has gone `gen` generations and had `edits` of the edits."""

    def __init__(
        self, board: Board, effort: Effort, universe: Universe, gen: int = 0, edits: int = 0
    ) -> None:
        self.board, self.effort, self.universe, self.edits = board, effort, universe, edits
        self.start = universe.generation - gen

    @classmethod
    def begin(cls, board: Board, effort: Effort, upload: bytes | None = None) -> "Journey":
        """From the board's pattern, or from an upload in its place."""
        pattern = read(board.text if upload is None else upload, board.chosen_rule, effort)
        return cls(board, effort, Universe.of(pattern))

    @property
    def gen(self) -> int:
        return self.universe.generation - self.start

    @property
    def last(self) -> int:
        """The highest `gen` allowed."""
        return MAX_GENERATION - self.start

    def go_to(self, gen: int) -> bool:
        """False if it had to stop short."""
        edits = [edit for edit in self.board.edit[self.edits :] if edited_at(edit) <= gen]
        self.effort.heavy_if(len(edits) > _HEAVY_EDITS or sum(map(len, edits)) > HEAVY_TEXT)
        for edit in edits:
            if not self._run_to(edited_at(edit)):
                return False
            self._paint(edit)
        return self._run_to(gen)

    def arrive(self) -> Universe:
        """The universe at the board's own generation; anything less is a refusal."""
        if not self.go_to(self.board.gen):
            raise LifeError(self.shortfall())
        return self.universe

    def shortfall(self) -> str:
        limit = "memory" if self.effort.seconds_left > 0 else f"{JUMP_SECONDS:g} seconds"
        return (
            f"Stopped at generation {self.universe.generation:,}, "
            f"having used all the {limit} that one jump may take."
        )

    def _run_to(self, gen: int) -> bool:
        if gen > self.gen:
            self.universe.advance(gen - self.gen, self.effort.cancel, self.effort.seconds_left)
        self.effort.heavy_if(self.gen < gen)
        return self.gen == gen

    def _paint(self, edit: str) -> None:
        _, state, listed = edit.split(" ", 2)
        cells = as_cells(cells_in(listed))
        if edges := self.universe.rule.edges:
            # A stroke made while the edges were changing may have strayed over them.
            places = cells - (edges.left, edges.top)
            cells = cells[((places >= 0) & (places < (edges.width, edges.height))).all(axis=1)]
        live, dead = (cells, cells[:0]) if state == "live" else (cells[:0], cells)
        self.universe.edit(live, dead)
        self.edits += 1
