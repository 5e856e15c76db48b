"""Following a board's recipe to its generation. Checkpoints only make that quicker."""

from contextlib import suppress
from hashlib import blake2b
from itertools import accumulate
from threading import Lock

from cachetools import LRUCache

from ..errors import LifeError
from ..limits import JUMP_SECONDS, MAX_GENERATION
from ..pattern import as_cells
from ..universe import Universe
from .board import Board, cells_in, edited_at
from .effort import Effort
from .patterns import HEAVY_TEXT, read

Checkpoints = dict[int, Universe]  # by generations since the start, least recently made first

_CACHE_BYTES = 96 * 2**20
_CHECKPOINTS_A_STORY = 8
_HEAVY_BYTES = 8 * 2**20
_HEAVY_EDITS = 100


def _size(checkpoints: Checkpoints) -> int:
    return sum(universe.nbytes for universe in checkpoints.values())


_cache: LRUCache[bytes, Checkpoints] = LRUCache(_CACHE_BYTES, _size)
_lock = Lock()


class Journey:
    """A universe on its way. It has gone `gen` generations and had `edits` edits."""

    def __init__(self, board: Board, effort: Effort, universe: Universe, gen: int, edits: int):
        self.board, self.effort = board, effort
        self.universe, self.gen, self.edits = universe, gen, edits
        self.start = universe.generation - gen

    @classmethod
    def begin(cls, board: Board, effort: Effort, upload: bytes | None = None) -> "Journey":
        """From the board's pattern, or from an upload in its place."""
        text = board.rle.strip() or "!"
        pattern = read(text if upload is None else upload, board.chosen_rule, effort)
        return cls(board, effort, Universe.of(pattern), 0, 0)

    def go_to(self, gen: int) -> bool:
        """False if it had to stop short."""
        edits = self.board.edit[self.edits :]
        self.effort.heavy_if(len(edits) > _HEAVY_EDITS or sum(map(len, edits)) > HEAVY_TEXT)
        for edit in edits:
            if edited_at(edit) > gen:
                break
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
        effort, wanted = self.effort, gen - self.gen
        has_arrived = not wanted or self.universe.advance(
            wanted, effort.cancel, effort.seconds_left
        )
        self.gen = self.universe.generation - self.start
        effort.heavy_if(not has_arrived)
        return has_arrived

    def _paint(self, edit: str) -> None:
        _, state, listed = f"{edit} ".split(" ", 2)
        cells = as_cells(cells_in(listed.strip()))
        if edges := self.universe.rule.edges:
            # A stroke made while the edges were changing may have strayed over them.
            places = cells - (edges.left, edges.top)
            cells = cells[((places >= 0) & (places < (edges.width, edges.height))).all(axis=1)]
        nothing = cells[:0]
        self.universe.edit(*((cells, nothing) if state == "live" else (nothing, cells)))
        self.edits += 1

    @property
    def last(self) -> int:
        """The highest `gen` allowed."""
        return MAX_GENERATION - self.start


class CachedJourney(Journey):
    """Sets out from the nearest checkpoint, and leaves new ones."""

    def __init__(self, board: Board, effort: Effort, no_later_than: int) -> None:
        self._stories = _stories(board)
        if not (checkpoint := self._nearest(board, no_later_than)):
            checkpoint = Journey.begin(board, effort).universe, 0, 0
            super().__init__(board, effort, *checkpoint)
            self.leave_checkpoint()
            return
        universe, gen, edits = checkpoint
        effort.heavy_if(universe.nbytes > _HEAVY_BYTES)
        super().__init__(board, effort, universe.copy(), gen, edits)

    def _nearest(self, board: Board, target: int) -> tuple[Universe, int, int] | None:
        with _lock:
            for edits in reversed(range(len(self._stories))):
                # A checkpoint that has run past an edit without it belongs to another future.
                latest = min([target, *map(edited_at, board.edit[edits : edits + 1])])
                checkpoints = _cache.get(self._stories[edits], {})
                if usable := [gen for gen in checkpoints if gen <= latest]:
                    return checkpoints[max(usable)], max(usable), edits
        return None

    def arrive(self) -> Universe:
        universe = super().arrive()
        self.leave_checkpoint()
        return universe

    def leave_checkpoint(self) -> None:
        story, copy = self._stories[self.edits], self.universe.copy()
        with _lock:
            checkpoints = _cache.pop(story, {}) | {self.gen: copy}
            while len(checkpoints) > 1 and (
                len(checkpoints) > _CHECKPOINTS_A_STORY or _size(checkpoints) > _CACHE_BYTES // 2
            ):
                # The earliest serves every Reset and every jump back, so it goes last.
                spare = [gen for gen in checkpoints if gen not in (self.gen, min(checkpoints))]
                del checkpoints[spare[0] if spare else next(iter(checkpoints.keys() - {self.gen}))]
            with suppress(ValueError):  # too large for the whole cache
                _cache[story] = checkpoints


def _stories(board: Board) -> list[bytes]:
    """A name for the board with no edits, then with one, and so on."""

    def extended(story: bytes, text: str) -> bytes:
        return blake2b(story + text.encode(), digest_size=16).digest()

    first = extended(extended(b"", board.rle), board.rule)
    return list(accumulate(board.edit, extended, initial=first))
