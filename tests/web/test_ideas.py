"""The keys to the rotation and Life lessons' questions about ideas, worked out another way."""

from collections import Counter, deque
from random import Random

import numpy as np
import pytest

from tests.web.pages import fetch, words
from webapp.lessons.game_search.lesson import Minimax
from webapp.lessons.life_in_place.lesson import LifeInPlace
from webapp.lessons.life_infinite.lesson import LifeInfinite
from webapp.lessons.matrix.lesson import FourCycles
from webapp.lessons.substring.lesson import Substring
from webapp.lessons.vector.lesson import BufferSwap, ThreeReversals


def each_method_of(lesson):
    return pytest.mark.parametrize("lesson", lesson.methods.values(), ids=lesson.methods)


def ideas_of(lesson, runs=12):
    """Each question's run, step, kind and self, and its answer as a student would read it."""
    random = Random(5)
    for run in (lesson(lesson.random_input(random)) for _ in range(runs)):
        for step in (run.replay[number] for number in range(1, run.last + 1)):
            for each in run.ideas(step):
                answer = " ".join(each.choices.get(value, value) for value in each.answer)
                yield run, step, each.prompt.name, each, answer


class Counted(list):
    writes = 0

    def __setitem__(self, index, value):
        self.writes += 1
        super().__setitem__(index, value)


def states_from(run, step):
    return [run.contents(run.replay[n]).values for n in range(step.number, run.last + 1)]


@each_method_of(BufferSwap)
def test_the_vectors_keys(lesson):
    for run, step, kind, question, answer in ideas_of(lesson):
        items, k = run.inputs
        goal = deque(items)
        goal.rotate(k)
        if kind.startswith("how_many"):
            writes = lesson.algorithm(Counted(items), k).writes
            assert int(answer) == (writes if kind == "how_many_writes" else writes / 2)
        elif kind == "which_end":
            assert goal[int(answer)] == question.prompt.values["item"]
        elif kind == "how_long":
            assert int(answer) == min(hops for hops in range(1, 99) if hops * k % len(items) == 0)
        elif kind == "which_is_true":
            done = step.number - 1
            assert answer == "No later swap touches it"
            assert all(each[:done] == [*goal][:done] for each in states_from(run, step.before))
        elif kind == "what_is_buffer":
            buffer = step.before["items"][step.before["head"] :]
            assert answer == "The items that come next"
            assert set(buffer) == set([*goal][step.number - 1 :][: len(buffer)])
        elif kind == "after_whole":
            assert answer == "At the front, backwards"
            assert run.replay[len(items) // 2]["items"][:k] == items[-k:][::-1]
        else:
            assert answer in ("It was reversed twice", "Its slot was overwritten")


@each_method_of(FourCycles)
def test_the_matrixs_keys(lesson):
    for run, step, kind, question, answer in ideas_of(lesson):
        start = np.array(run.inputs.rows)
        goal = np.rot90(start, 1 if lesson.method == "anticlockwise" else -1)
        if kind in ("how_many_swaps", "how_many_writes"):
            writes = sum(row.writes for row in lesson.algorithm(list(map(Counted, start))))
            assert int(answer) == (writes if kind == "how_many_writes" else writes / 2)
        elif kind == "which_end":
            assert goal[tuple(map(int, answer.split(",")))] == question.prompt.values["item"]
        elif kind == "how_many_stay":
            assert int(answer) == (goal == start).sum()
        elif kind == "how_many_on_mirror":
            assert int(answer) == (goal == np.fliplr(start)).sum()
        elif kind == "which_is_true":
            assert answer == "Each holds its final item"
            assert all(str(step.before["m"][r][c]) == goal[r, c] for r, c in written(run, step))
        else:
            assert answer == "The row ends as it began"


def written(run, step):
    return {at for n in range(step.number) for at in run.contents(run.replay[n]).writes}


STATED = {
    "which_is_true": {"No right bit has changed", "None of it was written"},
    "which_board": {"Only board"},
    "how_far": {"One cell"},
    "why_origin": {"Where the pattern is"},
    "why_two_rings": {"Neighbours for the inner ring"},
    "which_visited": {"Live cells and their neighbours"},
}


@pytest.mark.parametrize(
    ("lesson", "rings"),
    [(each, 0) for each in LifeInPlace.methods.values()]
    + [(each, 2) for each in LifeInfinite.methods.values()],
)
def test_lifes_keys(lesson, rings):
    rules = Counter()
    for run, _, kind, question, answer in ideas_of(lesson):
        if kind in STATED:
            assert answer in STATED[kind]
            continue
        row, col = question.place
        block = np.pad(run.inputs.board, rings + 1)[row : row + 3, col : col + 3]
        now = int(block[1, 1])
        count = int(block.sum()) - now
        lives = count == 3 or (now, count) == (1, 2)
        dies = "Underpopulation" if count in (0, 1) else "Overpopulation"
        expected = {
            "how_many_neighbours": str(count),
            "which_rule": [["None of them", "Reproduction"], [dies, "Survival"]][now][lives],
            "which_meaning": f"{['Dead', 'Live'][now]} now, {['dead', 'live'][lives]} next",
            "which_bits": f"0{lives:d}",
        }
        assert answer == expected[kind]
        rules[expected["which_rule"]] += 1
    assert len(rules) == 5


def test_which_cells_will_be_read():
    reads = [found for found in ideas_of(Substring) if found[2] == "which_reads"]
    assert reads
    for _, _, _, question, answer in reads:
        assert answer == f"{question.place[0] - 1},{question.place[1] - 1}"


def test_largest_or_smallest_is_asked_only_where_they_differ():
    asked = [found for found in ideas_of(Minimax, 3) if found[2] == "which_kept"]
    assert asked
    for run, _, _, question, answer in asked:
        board = run.nodes[question.place[0]]
        below = [run.nodes[child].call.returned for child in board.children]
        worth = {
            "The largest": max(below),
            "The smallest": min(below),
            "The average": np.mean(below),
        }
        assert [label for label in worth if worth[label] == board.call.returned] == [answer]


@pytest.mark.parametrize(
    ("items", "k", "kinds"),
    [
        ("a b c d", 2, {"after_whole", "why_in_order"}),
        ("a b c c", 2, {"why_in_order"}),
        ("a b c d", 1, set()),
        ("a b c d", 3, {"after_whole"}),
    ],
)
def test_a_blocks_order_is_asked_only_where_reversing_changes_it(items, k, kinds):
    run = ThreeReversals({"items": items, "k": str(k)})
    steps = (run.replay[number] for number in range(1, run.last + 1))
    asked = {each.prompt.name for step in steps for each in run.ideas(step) if each.choices}
    assert asked == kinds


def test_a_rotation_by_one_is_told_in_the_singular(client):
    page = fetch(client, "/rotate/vector", items="a,b", k=7)
    assert "The last item must come round to the front. That last slot is the buffer" in words(page)


def test_the_right_choice_is_in_no_fixed_place():
    found = [each for lesson in (BufferSwap, LifeInPlace) for each in ideas_of(lesson, 3)]
    assert {"a", "b", "c"} <= {question.answer[0] for _, _, _, question, _ in found}


def test_a_worksheet_states_a_rule_that_is_not_plain_counts(client):
    page = fetch(client, "/life/infinite/worksheet", board="111", rule="B2-a/S12")
    assert "A dead cell is born if 2 of them are alive" in words(page)
    captions = [words(case) for case in page.select(".special-cases figcaption")]
    assert captions == ["stays dead"] * 8  # two neighbours side by side, each way round
