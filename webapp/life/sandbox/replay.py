"""Replaying a board: running its pattern forward, and painting each edit at its generation."""

from dataclasses import replace

from ..budget import Budget
from ..errors import LifeError
from ..formats import read_pattern
from ..limits import JUMP_SECONDS, MAX_GENERATION
from ..universe import Universe
from .board import Board
from .edits import edited_at, read_edit
from .jobs import is_quick, require_full

# A replay can stop only between generations, so one generation's edits may run this far over.
_OVERRUN_SECONDS = 0.5


class Replay:
    """A universe that has gone `gen` generations and had the first `edits` of the edits."""

    def __init__(
        self, board: Board, budget: Budget, universe: Universe, gen: int = 0, edits: int = 0
    ) -> None:
        self.board, self.budget, self.universe, self.edits = board, budget, universe, edits
        self.start = universe.generation - gen

    @classmethod
    def begin(cls, board: Board, budget: Budget, upload: bytes | None = None) -> "Replay":
        """From the board's pattern, or from an upload in its place."""
        pattern = read_pattern(board.text if upload is None else upload, board.chosen_rule, budget)
        return cls(board, budget, Universe.of(pattern, budget))

    @property
    def gen(self) -> int:
        return self.universe.generation - self.start

    @property
    def last(self) -> int:
        """The highest `gen` allowed."""
        return MAX_GENERATION - self.start

    @property
    def next_edit_at(self) -> int:
        """Past the last generation if no edit is left."""
        edits = self.board.edit
        return edited_at(edits[self.edits]) if self.edits < len(edits) else MAX_GENERATION + 1

    def go_to(self, gen: int) -> bool:
        """False if the full budget ran out first."""
        while self.edits < len(self.board.edit) and self.next_edit_at <= gen:
            if not self._run_to(self.next_edit_at):
                return False
            self._paint(self.board.edit[self.edits])
        return self._run_to(gen)

    def finish(self) -> Universe:
        """The universe at the board's own generation; anything less is a refusal."""
        if not self.go_to(self.board.gen):
            raise LifeError(self.why_stopped())
        return self.universe

    def why_stopped(self) -> str:
        limit = "memory" if self.budget.seconds_left > 0 else f"{JUMP_SECONDS:g} seconds"
        return (
            f"Stopped at generation {self.universe.generation:,}, "
            f"having used all the {limit} that one jump may take."
        )

    def _run_to(self, gen: int) -> bool:
        if gen > self.gen and not self.budget.is_spent:
            self.universe.advance(gen - self.gen, self.budget)
        if self.gen < gen:
            require_full(self.budget)
        return self.gen == gen

    def _paint(self, edit: str) -> None:
        budget = self.budget
        if not is_quick(budget):
            budget = replace(budget, seconds=budget.seconds + _OVERRUN_SECONDS)
        is_live, cells = read_edit(edit, budget)
        if edges := self.universe.rule.edges:
            # A stroke made while the edges were changing may have strayed over them.
            places = cells - (edges.left, edges.top)
            cells = cells[((places >= 0) & (places < (edges.width, edges.height))).all(axis=1)]
        live, dead = (cells, cells[:0]) if is_live else (cells[:0], cells)
        self.universe.edit(live, dead, budget)
        self.edits += 1
