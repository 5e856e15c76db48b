"""Run a student's program and give its trace, however the program behaves.

Recording is many times as slow as running. So the first try records only PREVIEW_STEPS, which
is all of most programs. A longer one is run unrecorded, and is recorded whole only if it ends.
"""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Condition
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from webapp.runner import limits
from webapp.runner.session import LONG, QUICK, QUICK_FUEL, UNPROVEN, Queue, Stopped
from webapp.runner.validation import (
    BoundedReplay,
    InvalidReply,
    all_are,
    checked_failure,
    checked_trace,
    columns,
    require,
)
from webapp.tracing.replay import Replay
from webapp.tracing.trace import CallRecord, Failure, Trace

PREVIEW_STEPS = 1000
PREVIEW_TURNS = 20_000  # of all loops together
RECORDING_FUEL = 6 * limits.MAX_FUEL
FEW_STEPS = 5
NEVER_STARTED = {"SyntaxError", "IndentationError", "TabError", "NoFunction"}
CACHE_BYTES = 128 * 2**20
BYTES_PER_CHARACTER = 12  # a replay in memory, for each character of its JSON

LIMIT = "Limit"  # the kind of a Failure whose message names one of the limits
NO_FUNCTION = "NoFunction"
NAMED_LIMITS = {
    "MemoryError": limits.TOO_MUCH_MEMORY,
    "OutputLimit": limits.TOO_MUCH_OUTPUT,
    "RecursionError": limits.TOO_DEEP,
}


class Wanted(NamedTuple):
    """How to find a function in the code. The first name is the one to suggest."""

    names: tuple[str, ...]
    parameters: tuple[str, ...]


class Program(NamedTuple):
    code: str
    call: str
    stdin: str
    wanted: Wanted | None


class Wrap(NamedTuple):
    """The first time that a line found something, other than a zero, by a negative index."""

    line: int
    step: int
    key: int


@dataclass(frozen=True)
class Run:
    code: str  # as it ran: tidied, with every line at its old number
    call: str
    replay: Replay
    output: str  # all of it; a step's `record.printed` is how much there was by then
    error: Failure | None
    is_cut: bool = False  # the program went on after the last step
    cut_at: int | None = None  # the line that it had reached
    wraps: tuple[Wrap, ...] = ()
    size: int = 0  # of the reply

    @property
    def trace(self) -> Trace:
        return self.replay.trace

    @property
    def note(self) -> str | None:
        """What to say beside steps that stop short of the end."""
        if not self.is_cut:
            return None
        return f"It went on after step {self.replay.last:,}, which is the last one recorded."


def run(
    code: str,
    call: str = "",
    stdin: str = "",
    *,
    wanted: Wanted | None = None,
    every_line: bool = False,
) -> Run:
    """Trace the whole program, or else only `call`, such as "Solution().rotate([1, 2], 1)".

    With `wanted`, `call` is only the arguments in their brackets, and the function is looked for.
    With `every_line`, each statement is a step, as far as PREVIEW_STEPS.
    Raises RunnerError if nothing could be run. Whatever the code does wrong is the Run's `error`.
    """
    code, stdin = plain_text(code), plain_text(stdin)
    if refusal := too_large(code, stdin):
        return without_steps(code, refusal)
    return cached_run(Program(code, call, stdin, wanted), every_line)


def plain_text(text: str) -> str:
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def too_large(code: str, stdin: str = "") -> Failure | None:
    if len(code.encode()) > limits.MAX_CODE_BYTES:
        return Failure(LIMIT, limits.TOO_MUCH_CODE, None)
    if len(stdin.encode()) > limits.MAX_INPUT_BYTES:
        return Failure(LIMIT, limits.TOO_MUCH_INPUT, None)
    return None


def describe(failure: Failure) -> str:
    """The message to show, such as "IndexError: list index out of range"."""
    if failure.kind in (LIMIT, NO_FUNCTION):
        return failure.message
    return f"{failure.kind}: {failure.message}" if failure.message else failure.kind


def explained(failure: Failure | None) -> Failure | None:
    if failure and failure.kind in NAMED_LIMITS:
        return Failure(LIMIT, NAMED_LIMITS[failure.kind], failure.line)
    if failure and failure.kind == "EOFError":
        return failure._replace(message="input() found no more lines to read.")
    return failure


def weight(found: Run) -> int:
    return found.size * BYTES_PER_CHARACTER + 3 * len(found.code) + len(found.output) + 10_000


# When a whole room opens one link, the condition has all but the first wait for its result.
@cached(LRUCache(CACHE_BYTES, getsizeof=weight), condition=Condition())
def cached_run(program: Program, every_line: bool) -> Run:
    found = preview(program, every_line=False)
    if not found or found.is_cut:
        output, error = execute(program)
        if not (error and error.kind == LIMIT):
            with suppress(Stopped):
                found = record(program, LONG, RECORDING_FUEL, max_steps=limits.MAX_STEPS)
        if not found:
            return ending_as(steps_before_stop(program), output, error)
        found = ending_as(found, output, error)
    has_started = not (found.error and found.error.kind in NEVER_STARTED)
    if has_started and (every_line or found.replay.last <= FEW_STEPS):
        lines = preview(program, every_line=True)
        if lines and (every_line or lines.replay.last > found.replay.last):
            return ending_as(lines, found.output, found.error)
    return found


def preview(program: Program, every_line: bool) -> Run | None:
    budget = {"max_steps": PREVIEW_STEPS, "max_turns": PREVIEW_TURNS}
    try:
        return record(program, QUICK, QUICK_FUEL, every_line=every_line, **budget)
    except Stopped:
        return None


def steps_before_stop(program: Program) -> Run:
    """A stopped instance can say nothing, so search for the most steps that can be recorded."""
    best = without_steps(program.code, None, is_cut=True)

    def is_stopped(steps: int) -> bool:
        nonlocal best
        try:
            best = record(program, UNPROVEN, QUICK_FUEL // 2, max_steps=steps, every_line=True)
        except Stopped:
            return True
        return False

    # Each stop costs all of its fuel, so go up from few steps, and be exact only among few.
    most = next((steps for steps in (0, 2, 8, 32, 256) if is_stopped(steps)), 0)
    if 0 < most <= 32:
        bisect_left(range(most // 4 + 1, most), True, key=is_stopped)
    return replace(best, cut_at=None)  # what stopped it is on some later line


def ending_as(found: Run, output: str | None, error: Failure | None) -> Run:
    """Give steps that stop short the outcome of the whole program."""
    if not found.is_cut:
        return found
    if error and error.kind == LIMIT and not error.line:
        error = error._replace(line=found.cut_at)
    replay = BoundedReplay(found.trace._replace(error=error))
    return replace(found, replay=replay, output=output or found.output, error=error)


def ask(queue: Queue, action: str, fuel: int, **options: Any) -> tuple[Any, int]:
    """The reply and its size."""
    return queue.run(lambda guest: (guest.ask(action, fuel, **options), guest.reply_size))


def execute(program: Program) -> tuple[str | None, Failure | None]:
    """Its output and its error. Most programs end soon, and need not queue with endless ones."""
    limit = limits.UNREADABLE
    for queue, fuel in (QUICK, QUICK_FUEL), (UNPROVEN, limits.MAX_FUEL):
        try:
            reply, _ = ask(queue, "execute", fuel, **program._asdict())
            return outcome(reply, program.code)[1:]
        except (Stopped, InvalidReply) as stop:
            if (limit := str(stop) or limits.UNREADABLE) != limits.TOO_LONG:
                break
    return None, Failure(LIMIT, limit, None)


def outcome(reply: Any, sent: str) -> tuple[str, str, Failure | None]:
    """The tidied code, the output and the error."""
    require(type(reply) is dict)
    code, output, lines = reply.get("code"), reply.get("output", ""), sent.count("\n") + 1
    require(all_are(str, [code, output]) and len(output) <= limits.MAX_OUTPUT)
    require(code.count("\n") + 1 == lines and len(code) <= 8 * len(sent))
    return code, output, explained(checked_failure(reply.get("error"), lines))


def record(program: Program, queue: Queue, fuel: int, **options: Any) -> Run:
    reply, size = ask(queue, "trace", fuel, **program._asdict(), **options)
    try:
        code, output, error = outcome(reply, program.code)
        trace = checked_trace(reply.get("trace"), code.count("\n") + 1)
        callee, wraps = reply.get("callee"), reply.get("wraps")
        require(type(callee) is str and all(all_are(int, each) for each in columns(wraps, 3)))
    except InvalidReply:
        raise Stopped(limits.UNREADABLE) from None
    is_cut, cut_at = False, None
    if error and error.kind == "BudgetExceeded":  # ours, so it is neither an error nor a step
        is_cut, cut_at, error = True, error.line, None
        trace = trace._replace(steps=trace.steps[:-1] or trace.steps)
    replay = BoundedReplay(trace._replace(error=error))
    wrapped = tuple(Wrap(*each) for each in wraps)
    return Run(code, callee + program.call, replay, output, error, is_cut, cut_at, wrapped, size)


def without_steps(code: str, error: Failure | None, is_cut: bool = False) -> Run:
    step = ("input", 0, 0, None, *[0] * 8)
    module = CallRecord("<module>", -1, [], 0, None, None)
    trace = Trace([step], [module], [], [], [], [], [], None, error)
    return Run(code, "", BoundedReplay(trace), "", error, is_cut)
