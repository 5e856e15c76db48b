"""The whole game tree below a position, and what a traced search knew of each board, and when."""

from dataclasses import dataclass, field

from webapp.figures.call_tree import CallNode, Calls
from webapp.figures.game_tree import VALUES
from webapp.lessons.game_search.algorithm import outcome, replies
from webapp.lessons.tictactoe.game import Position
from webapp.tracing.replay import Replay


@dataclass
class Searched:
    position: Position
    parent: int
    call: CallNode | None  # None where the search never came
    children: list[int] = field(default_factory=list)
    cut_at: int | None = None  # the step that pruned it
    values: dict[int, str] = field(default_factory=dict)  # what is known of it, from each step on

    def value_at(self, number: int) -> str:
        return next((value for at, value in reversed(self.values.items()) if at <= number), "")


def known(best: int, is_floor: bool, is_ceiling: bool) -> str:
    """What can be said of a value that is at least `best`, at most `best`, both or neither."""
    is_floor, is_ceiling = is_floor or best == -1, is_ceiling or best == 1
    if is_floor and is_ceiling:
        return VALUES[best]
    return "" if best or not (is_floor or is_ceiling) else "≥0" if is_floor else "≤0"


def searched_tree(replay: Replay) -> list[Searched]:
    nodes: list[Searched] = []
    by_call: dict[int, Searched] = {}

    def add(position: Position, parent: int, call: CallNode | None, cut_at: int | None) -> None:
        index, made = len(nodes), call.children if call else []
        nodes.append(node := Searched(position, parent, call, cut_at=cut_at))
        if call:
            by_call[call.number] = node
        for number, after in enumerate(replies(*position) if outcome(*position) is None else ()):
            node.children.append(len(nodes))
            if number < len(made):
                add(Position(*after), index, made[number], None)
            else:
                add(Position(*after), index, None, call.last_step if call else cut_at)

    root = replay.derive(Calls, ()).root
    add(Position(root.arguments["x"], root.arguments["o"]), -1, root, None)
    for step in replay.steps("end", "rise", "prune"):
        node = by_call[step.record.call]
        assert node.call
        if step.mark == "end":
            node.values[step.number] = VALUES[step.value]
            continue
        # A result outside the bounds that a call was given is only a bound itself.
        best, given = step["best"], node.call.arguments
        is_floor, is_ceiling = best > given.get("alpha", -1), best < given.get("beta", 1)
        if step.number != node.call.last_step:
            is_floor, is_ceiling = is_floor and step["is_x"], is_ceiling and not step["is_x"]
            if best == (-1 if step["is_x"] else 1):
                continue
        node.values[step.number] = known(best, is_floor, is_ceiling)
    return nodes
