from itertools import combinations

import pytest

from webapp.figures.call_tree import MAX_NODES, Calls, call_tree
from webapp.figures.render import inline
from webapp.tracing.replay import Replay
from webapp.tracing.tracer import trace

FIB = "def fib(n, memo):\n    return n if n < 2 else fib(n - 1, memo) + fib(n - 2, memo)\n"
CHAIN = "def down(n):\n    return n and down(n - 1)\n"


def shown(tree):
    nodes = [node for node in tree.nodes if node.is_shown]
    return [node.lines[0] + f"={node.value}" * node.has_value for node in nodes]


def test_the_tree_grows_and_values_come_back():
    replay = Replay(trace(FIB + "fib(3, {})"))
    first_return = next(replay.steps("return"))
    tree = call_tree(first_return)
    assert shown(tree) == ["fib(3)", "fib(2)", "fib(1)=1"]
    assert tree.marks == {(0,): "read", (1,): "read", (2,): "written"}
    assert {node.twins for node in tree.nodes} == {None}
    tree = call_tree(replay[replay.last])
    assert shown(tree) == ["fib(3)=2", "fib(2)=1", "fib(1)=1", "fib(0)=0", "fib(1)=1"]
    assert [node.parent for node in tree.nodes] == [-1, 0, 1, 1, 0]
    assert [node.twins for node in tree.nodes] == [None, None, 0, None, 0]
    assert replay.derive(Calls).recursive == ("fib",)


def test_a_list_that_has_changed_is_not_the_same_argument():
    source = (
        "def grow(items):\n    items.append(0)\nitems = []\ngrow(items)\ngrow(items)\ngrow([0])"
    )
    replay = Replay(trace(source))
    tree = call_tree(replay[replay.last])
    assert [node.twins for node in tree.nodes] == [None, None, 0, 0]


@pytest.mark.parametrize(
    "source",
    [
        FIB + "fib(13, {})",
        CHAIN + "down(300)",
        CHAIN + "for n in range(300):\n    down(1)",
        CHAIN + "down(None + 1)",
        "def fail(n):\n    return fail(n - 1) if n else 1 / 0\nfail(3)",
    ],
)
def test_any_tree_is_bounded_holds_the_running_call_and_never_overlaps(source):
    replay = Replay(trace(source))
    for number in [*range(0, replay.last, 37), replay.last]:
        tree = call_tree(step := replay[number])
        assert len(tree.nodes) < MAX_NODES + 40
        assert all(node.parent < index for index, node in enumerate(tree.nodes))
        assert inline(tree).count(" current") == 1
        if step.mark in ("call", "return"):
            assert tree.calls[tree.current[0]].number == step.record.call
        for one, other in combinations(tree.layout[0], 2):
            assert one.y != other.y or one.x + one.width < other.x
