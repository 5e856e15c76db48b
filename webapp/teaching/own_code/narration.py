"""What any step did, in whole sentences. They are the blocks of templates/lessons/own_code.html."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from webapp.lessons.parts import Sentence, say
from webapp.runner.runs import Run, describe
from webapp.teaching.own_code.grids import Nested, grid_of
from webapp.teaching.own_code.spelling import shortened, spelled
from webapp.teaching.own_code.survey import DRAWABLE, Names
from webapp.tracing.replay import Step, key_of, ref_of
from webapp.tracing.trace import DELETED, SEQUENCES, Value

MAX_LISTED = 4  # reads, writes or variables, each by name
HEADER = re.compile(r"\s*(if|elif|while|for)\b[^#]*:\s*(?:#.*)?")


def item_at(step: Step, container: int, key: Value) -> Value:
    """DELETED if there is none."""
    entries, key = step.replay.entries(container, step.record.changes), key_of(key)
    keys = entries if type(entries) is dict else range(-len(entries), len(entries))
    return entries[key] if key in keys else DELETED


def is_swap(step: Step) -> bool:
    """By its values too: `a[i], a[a[i]] = a[a[i]], a[i]` only looks like one."""
    if [*map(len, step.changes)] != [3, 3] or step.record.swaps == step.earlier.swaps:
        return False
    old = [item_at(step.before, container, key) for container, key, _ in step.changes]
    return old[::-1] == [value for *_, value in step.changes]


class Narrator:
    def __init__(self, run: Run, names: Names) -> None:
        self.run, self.names, self.step = run, names, names.step
        self.replay = self.step.replay

    def kind(self, container: int) -> str:
        return self.replay.trace.containers[container][0]

    def name(self, container: int) -> str:
        """Empty for one that no variable leads to."""
        return shortened(next(iter(self.names.all_of(container)), ""))

    def entry(self, container: int, key: Value) -> str:
        """Such as `dp[1][2]` or `node.next`."""
        name = self.name(container)
        if self.kind(container) not in DRAWABLE:
            return f"{name}.{key}"
        key_text = spelled(self.step, key, 24)
        is_pair = type(key) in (list, tuple) and len(key) > 1
        return f"{name}[{key_text[1:].removesuffix(')') if is_pair else key_text}]"

    def line(self, number: int) -> str:
        return "".join(self.run.code.split("\n")[number - 1 : number])[:200]

    def call(self) -> str:
        """The running call, with its arguments as they were when it began."""
        number = self.step.record.call
        call = self.replay.trace.calls[number]
        start = self.replay[call.first_step]
        values = [(name, start.encoded(name, number)) for name in call.parameters if name != "self"]
        # The trace holds no functions, so one that is passed goes by its parameter.
        given = [name if v == DELETED else spelled(start, v, 24) for name, v in values[:8]]
        if values[8:] or "*" in self.line(start.line):  # the trace lists no starred parameter
            given.append("…")
        return f"{call.function}({shortened(', '.join(given), 60)})"

    def sentences(self) -> Iterator[Sentence]:
        step = self.step
        if step.mark == "input":
            yield say("called_with", call=self.run.call) if self.run.call else say("not_started")
            return
        effects = [*self.writes(), *self.printed()]
        if step.mark == "statement":
            effects = effects or [*self.outcome()]
        yield from self.reads()
        yield from effects
        if step.mark == "call":
            yield say("call", call=self.call())
        elif step.mark == "return" and step.record.value is None:
            yield say("return_none", call=self.call())
        elif step.mark == "return":
            yield say("return", call=self.call(), value=spelled(step, step.record.value))
        elif step.mark == "error" and self.run.error:
            yield say("error", message=describe(self.run.error))
        elif step.mark == "end":
            yield say("end")

    def reads(self) -> Iterator[Sentence]:
        """Not from a list that the step resized, where an index may mean either of two items."""
        before, found = self.step.before, {}
        resized = {change[0] for change in self.step.changes if len(change) != 3}
        for container, key in self.step.reads[-10_000:]:
            if container not in resized and self.name(container):
                found[container, key_of(key)] = key
        if len(self.step.reads) > 10_000:
            yield say("reads_very_many")
        elif len(found) > MAX_LISTED:
            yield say("reads_many", count=len(found), names=self.owners(c for c, _ in found))
        elif found:
            values = {}
            for (container, _), given in found.items():
                if (value := item_at(before, container, given)) != DELETED:
                    values[self.entry(container, given)] = spelled(before, value, 24)
            if values:
                yield say("reads", values=values)

    def owners(self, containers: Any) -> list[str]:
        """A row goes by its table's name."""
        inner = self.names.indirect
        names = (inner.get(each, [self.name(each)])[0] for each in dict.fromkeys(containers))
        found = [*dict.fromkeys(shortened(name.partition("[")[0]) for name in names)]
        return found[:MAX_LISTED] + ["…"] * (len(found) > MAX_LISTED)

    def writes(self) -> Iterator[Sentence]:
        step = self.step
        named = {each for each in {change[0] for change in step.changes} if self.name(each)}
        changes = [change for change in step.changes if change[0] in named]
        if len(changes) == 2 and is_swap(step):
            first, second = (self.entry(*change[:2]) for change in changes)
            yield say("swap" if first != second else "swap_itself", first=first, second=second)
        elif len(changes) <= 2:
            said = [*map(self.change, changes)]
            whole = [each for each in said if each.name == "becomes"]
            yield from whole[:1] if whole and len(named) == 1 else said
        else:
            names = self.owners(change[0] for change in changes)
            if len(named) == 1 and self.kind(only := changes[0][0]) in DRAWABLE:
                value = spelled(step, {"ref": only})
                yield say("becomes", name=self.name(only), value=value)
            else:
                yield say("writes_many", names=names)
        if len(named) == 1 and (rows := self.shared_rows(*named)):
            yield say("shared", names=rows[:MAX_LISTED], has_more=len(rows) > MAX_LISTED)

    def shared_rows(self, container: int) -> list[str]:
        """Its names, if it is several rows of one table."""
        names = self.names.indirect.get(container, [])
        tables = Counter(name.rpartition("[")[0] for name in names if name.endswith("]"))
        table, count = next(iter(tables.most_common(1)), ("", 0))
        return [name for name in names if name.rpartition("[")[0] == table] if count > 1 else []

    def change(self, change: tuple[Any, ...]) -> Sentence:
        step, (container, key, *rest) = self.step, change
        name = self.name(container)
        if not rest:
            return say("remove", value=spelled(step, key), name=name)
        if len(rest) == 1 and self.kind(container) == "set":
            return say("add", value=spelled(step, key), name=name)
        if len(rest) == 1:
            return say("write", value=spelled(step, rest[0]), entry=self.entry(container, key))
        removed, added = rest[0] - key, rest[1]
        # Beside an equal item, the trace cannot tell which of the two came or went.
        previous = item_at(step.before, container, key - 1) if key else DELETED
        if not removed and len(added) == 1 and added[0] != previous:
            return say("insert", value=spelled(step, added[0]), name=name, index=key)
        if removed == 1 and not added and item_at(step.before, container, key) != previous:
            return say("take", name=name, index=key)
        return say("becomes", name=name, value=spelled(step, {"ref": container}))

    def printed(self) -> Iterator[Sentence]:
        if text := self.run.output[self.step.earlier.printed : self.step.record.printed]:
            text = shortened(text.removesuffix("\n"), 60).replace("\n", "↵")
            yield say("print", text=text) if text.strip() else say("print_blank")

    def outcome(self) -> Iterator[Sentence]:
        """For a statement that changed no container."""
        step, value = self.step, self.step.record.value
        header = found[1] if (found := HEADER.fullmatch(self.line(step.line))) else ""
        # Whether an instance is true is up to its own class.
        is_plain = type(value) is not dict or (
            "ref" in value and self.kind(value["ref"]) in DRAWABLE
        )
        if header in ("if", "elif", "while") and is_plain:
            yield say("test_true" if step.decode(value) else "test_false")
            return
        if header == "for":
            yield say("turn")
        log = self.replay.trace.assignments[step.earlier.assignments : step.record.assignments]
        changed = {
            name: value
            for call, values in log
            for name, value in values.items()
            if call == step.record.call and value != DELETED and name != "_"
        }
        containers = [name for name, value in changed.items() if ref_of(value) is not None]
        for name in containers[-2:]:
            yield self.naming(name, changed[name])
        if changed and not containers:
            latest = [*changed.items()][-MAX_LISTED:]
            yield say("now", values={name: spelled(step, value) for name, value in latest})
        elif not changed and header != "for":
            yield say("runs")

    def naming(self, name: str, value: Value) -> Sentence:
        container = value["ref"]
        others = [each for each in self.names.direct.get(container, ()) if each != name]
        if others := [each for each in others if each in self.step.names()]:
            return say("alias", name=name, other=others[0])
        if self.kind(container) in SEQUENCES:
            grid = grid_of(self.step, container)
            if isinstance(grid, Nested) and len(set(map(len, grid.rows))) == 1:
                return say("table", name=name, rows=len(grid.side), columns=len(grid.top))
        return say("now", values={name: spelled(self.step, value)})
