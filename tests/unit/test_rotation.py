from collections import deque
from math import gcd

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.figures.tracking import SPARE
from webapp.lessons.matrix import algorithm as matrix
from webapp.lessons.matrix.lesson import TwoFlips
from webapp.lessons.vector import algorithm as vector
from webapp.lessons.vector.lesson import BufferSwap, Juggling, ThreeReversals

METHODS = [vector.rotate_by_buffer, vector.rotate_by_reversal, vector.rotate_by_juggling]


def frames(lesson, **typed):
    run = lesson(typed)
    return [run.slots(run.replay[number]) for number in range(1, run.last)]


def spelled(slots):
    return "".join(str(slots[place].value) for place in sorted(slots))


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
    run = BufferSwap({"items": "x " * n, "k": str(k)})
    assert run.replay[run.last].counts["swaps"] == n - gcd(n, k)


@pytest.mark.parametrize(
    ("k", "states"),
    [("2", ["42315", "45312", "45132", "45123"]), ("3", ["32145", "34125", "34521", "34512"])],
)
def test_the_list_after_each_buffer_swap(k, states):
    assert list(map(spelled, frames(BufferSwap, items="1 2 3 4 5", k=k))) == states


def test_nine_by_three_takes_six_swaps():
    pictures = frames(BufferSwap, items="1 2 3 4 5 6 7 8 9", k="3")
    assert (len(pictures), spelled(pictures[-1])) == (6, "789123456")


@pytest.mark.parametrize("method", [BufferSwap, ThreeReversals, Juggling])
@given(st.lists(st.sampled_from("ab"), min_size=1, max_size=12), st.integers(-5, 15))
def test_equal_labels_move_as_separate_tiles(method, items, k):
    run = method({"items": ",".join(items), "k": str(k)})
    start, end = (run.slots(run.replay[number]) for number in (0, run.last))
    assert SPARE not in end
    assert end == {((slot + k) % len(items),): tile for (slot,), tile in start.items()}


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
    pictures = frames(TwoFlips, rows="123 / 456 / 789")
    assert spelled(pictures[2]) == "321654987"
