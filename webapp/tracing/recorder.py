"""Run a call once and keep what each step changed."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from webapp.tracing.listing import Call, Edits, Listing, listing_of
from webapp.tracing.probes import with_probes

Place = tuple[int, ...]

# Far more than any right algorithm needs within the input limits.
MAX_LOOPS = 50_000


class EndlessLoopError(Exception):
    pass


class Step(NamedTuple):
    """The counts are running totals, so they also index the trace's reads and writes."""

    mark: str
    line: int
    value: Any
    variables: dict[str, Any]
    reads: int
    writes: int
    comparisons: int
    swaps: int


@dataclass(frozen=True, eq=False)
class Trace:
    listing: Listing
    steps: list[Step]
    reads: list[Place]
    writes: list[tuple[Place, Any]]
    returned: Any
    error: Exception | None


class Recorder:
    """What the probes call. While it watches a container, it stands in for it."""

    def __init__(self) -> None:
        self.steps = [Step("input", 0, None, {}, 0, 0, 0, 0)]
        self.reads: list[Place] = []
        self.writes: list[tuple[Place, Any]] = []
        self.comparisons = self.swaps = self.loops = 0
        # One copy of each place, however often it is visited.
        self.places: dict[Place, Place] = {}

    def watch(self, container: Any) -> "Recorder":
        self.container = container
        return self

    def __getitem__(self, place: Place) -> Any:
        found = self.container
        for index in place:
            found = found[index]
        if not isinstance(found, list):  # len(board[0]) reads no cell
            self.reads.append(self.places.setdefault(place, place))
        return found

    def __setitem__(self, place: Place, value: Any) -> None:
        inner = self.container
        for index in place[:-1]:
            inner = inner[index]
        inner[place[-1]] = value
        self.writes.append((self.places.setdefault(place, place), value))

    def step(self, value: Any, mark: str, line: int, variables: dict[str, Any]) -> Any:
        counts = len(self.reads), len(self.writes), self.comparisons, self.swaps
        self.steps.append(Step(mark, line, value, variables.copy(), *counts))
        return value

    def compare(self, outcome: bool) -> bool:
        self.comparisons += 1
        return outcome

    def swap(self) -> None:
        self.swaps += 1

    def loop(self) -> None:
        self.loops += 1
        if self.loops > MAX_LOOPS:
            raise EndlessLoopError(f"it was still looping after {MAX_LOOPS:,} turns")


def record(call: Call, watched: str, edits: Edits = ()) -> Trace:
    """Run the listing itself. With edits it is wrong on purpose, so failing is a result too."""
    listing, recorder = listing_of(call.functions(), edits), Recorder()
    probes = ("watch", "step", "compare", "swap", "loop")
    namespace = {f"_{name}": getattr(recorder, name) for name in probes}
    exec(with_probes(listing, watched), namespace)
    returned = error = None
    try:
        returned = evaluate(call, namespace)
    except Exception as failure:
        if not edits:
            raise
        error = failure.with_traceback(None)
    finally:
        namespace.clear()  # it and its functions form a cycle, which would keep the trace alive
    return Trace(listing, recorder.steps, recorder.reads, recorder.writes, returned, error)


def evaluate(argument: Any, namespace: dict[str, Any]) -> Any:
    if isinstance(argument, Call):
        arguments = [evaluate(inner, namespace) for inner in argument.arguments]
        return namespace[argument.function.__name__](*arguments)
    if isinstance(argument, list):
        return [evaluate(item, namespace) for item in argument]  # a copy, to be changed in place
    return namespace[argument.__name__] if callable(argument) else argument
