import pytest

from webapp.lessons.substring.algorithm import common_substrings
from webapp.lessons.tictactoe.minimax import score
from webapp.lessons.vector.algorithm import rotate_by_buffer
from webapp.tracing.listing import listing_of


def test_a_listing_starts_with_the_algorithm_and_holds_only_what_it_uses():
    listing = listing_of((common_substrings,))
    lines = listing.source.splitlines()
    assert lines[0] == "def common_substrings(a, b):"
    assert "def runs_of(length, table, a):" in lines
    assert "step:" not in listing.source
    assert "Text" not in listing.source
    marked = {mark: lines[line - 1].strip() for line, mark in listing.marks.items()}
    assert marked["mismatch"] == "table[row][col] = 0"
    assert "rotate_by_juggling" not in listing_of((rotate_by_buffer,)).source


def test_a_listing_runs_by_itself_with_its_decorators_and_other_files():
    exec(listing_of((score,)).source, names := {})
    assert names["score"](0, 0) == 0
    assert names["score"].cache_info().hits > 0


def test_an_edit_that_no_longer_fits_the_source_is_an_error():
    with pytest.raises(ValueError, match="exactly once"):
        listing_of((rotate_by_buffer,), (("no such text", ""),))
