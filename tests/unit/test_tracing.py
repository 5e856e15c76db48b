import sys

import pytest

from webapp.algorithms.substring import common_substrings
from webapp.algorithms.vector import rotate_by_buffer
from webapp.lessons.lesson import Mistake
from webapp.lessons.teaching import Hunt
from webapp.lessons.vector import VectorRotation
from webapp.tracing.listing import Call, listing_of
from webapp.tracing.recorder import record


def test_a_listing_holds_what_the_function_uses_and_no_step_marks():
    listing = listing_of((common_substrings,))
    assert "def runs_of" in listing.source
    assert "step:" not in listing.source
    marked = {mark: listing.lines[line - 1].strip() for line, mark in listing.marks.items()}
    assert marked["mismatch"] == "table[row][col] = 0"
    assert "rotate_by_juggling" not in listing_of((rotate_by_buffer,)).source


def test_a_trace_sees_into_a_table_that_the_function_made():
    before = sys.gettrace()
    trace = record(Call(common_substrings, ("ab", "ab")), "table")
    assert [step.mark for step in trace.steps[1:]] == [
        "match",
        *["mismatch"] * 2,
        "match",
        "answer",
    ]
    assert trace.reads == [(0, 0)]
    assert trace.writes == [((0, 0), 1), ((1, 0), 0), ((0, 1), 0), ((1, 1), 2)]
    assert trace.steps[-1].comparisons == 4
    assert sys.gettrace() is before


def test_recording_leaves_the_arguments_alone():
    items = ["a", "b"]
    assert record(Call(rotate_by_buffer, (items, 1)), "items").returned == ["b", "a"]
    assert items == ["a", "b"]


def test_an_edit_that_no_longer_fits_the_source_is_an_error():
    with pytest.raises(ValueError, match="exactly once"):
        listing_of((rotate_by_buffer,), (("no such text", ""),))


@pytest.mark.parametrize(
    ("edit", "outcome"),
    [
        (("if src == n:", "if src > n:"), "raises IndexError"),
        (("dst += 1", "dst += 0"), "never ends"),
    ],
)
def test_a_variant_that_fails_is_shown_as_failing(edit, outcome):
    mistake = Mistake("", "", (edit,), {}, {})
    hunt = Hunt.of(VectorRotation(), mistake, {"items": "1 2 3 4 5", "k": "2"})
    assert hunt.exposed
    assert hunt.outcomes[1].startswith(outcome)
    assert 1 < hunt.parting.wrong <= 3
