from collections import deque
from math import gcd

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.algorithms import matrix, vector
from webapp.lessons.matrix import MatrixRotation
from webapp.lessons.runs import run_lesson
from webapp.lessons.vector import VectorRotation

METHODS = [vector.rotate_by_buffer, vector.rotate_by_reversal, vector.rotate_by_juggling]


def frames(lesson, **typed):
    run = run_lesson(lesson, typed)
    return [lesson.picture(run.frame(number), None) for number in range(1, run.last)]


def spelled(picture):
    return "".join(picture["held"].values())


@pytest.mark.parametrize("rotate", METHODS)
@given(st.integers(0, 30), st.integers(-70, 70))
def test_each_method_rotates_in_place_as_a_deque_does(rotate, n, k):
    items = [str(i) for i in range(n)]
    expected = deque(items)
    expected.rotate(k)
    rotate(items, k)
    assert items == list(expected)


@given(st.integers(1, 40), st.integers(-50, 50))
def test_the_buffer_makes_n_minus_gcd_swaps(n, k):
    run = run_lesson(VectorRotation(), {"items": "x " * n, "k": str(k)})
    assert run.frame(run.last).counts["swaps"] == n - gcd(n, k)


@pytest.mark.parametrize(
    ("k", "states"),
    [("2", ["42315", "45312", "45132", "45123"]), ("3", ["32145", "34125", "34521", "34512"])],
)
def test_the_list_after_each_buffer_swap(k, states):
    assert list(map(spelled, frames(VectorRotation(), items="1 2 3 4 5", k=k))) == states


def test_nine_by_three_takes_six_swaps():
    pictures = frames(VectorRotation(), items="1 2 3 4 5 6 7 8 9", k="3")
    assert (len(pictures), spelled(pictures[-1])) == (6, "789123456")


def test_equal_labels_move_as_separate_tiles():
    tiles = frames(VectorRotation(), items="a a a", k="1")[-1]["tiles"]
    assert {home: slot for home, _, slot, _ in tiles} == {(0,): (1,), (1,): (2,), (2,): (0,)}


@pytest.mark.parametrize(
    ("rotate", "turns"),
    [(matrix.rotate_by_cycles, -1), (matrix.rotate_by_flips, -1), (matrix.rotate_anticlockwise, 1)],
)
@given(st.integers(1, 20))
def test_each_matrix_method_turns_as_numpy_does(rotate, turns, n):
    start = np.arange(n * n).reshape(n, n)
    rows = start.tolist()
    rotate(rows)
    assert rows == np.rot90(start, turns).tolist()


def test_the_first_flip_mirrors_left_to_right():
    pictures = frames(MatrixRotation(), rows="123 / 456 / 789", method="flips")
    assert spelled(pictures[2]) == "321654987"
