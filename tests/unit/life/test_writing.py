from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.life import loader
from webapp.life.errors import LifeError
from webapp.life.formats import read_pattern, rle_body, write_plaintext, write_rle
from webapp.life.limits import MAX_COORDINATE, MAX_GENERATION
from webapp.life.pattern import Pattern, bounds_of
from webapp.life.rules import CONWAY, parse_rule

from .boards import GLIDER, cells_of, finite_rules, infinite_rules, moved, patterns


def test_rle():
    pattern = Pattern(list(moved(GLIDER, -1, 5)), parse_rule("HighLife:T30,20"), 7)
    assert write_rle(pattern) == (
        "#CXRLE Pos=-1,5 Gen=7\nx = 3, y = 3, rule = B36/S23:T30,20\nbo$2bo$3o!\n"
    )


def test_plaintext():
    assert write_plaintext(Pattern(list(GLIDER), generation=7)) == "!Generation 7\n.O.\n..O\nOOO\n"


@given(patterns(infinite_rules | finite_rules()), st.integers(0, MAX_GENERATION))
def test_rle_reads_back_from_short_lines(pattern, generation):
    pattern = replace(pattern, generation=generation)
    text = write_rle(pattern)
    assert read_pattern(text) == pattern
    assert max(map(len, text.splitlines()[2:])) <= 70


@given(st.lists(st.tuples(*[st.integers(-MAX_COORDINATE, MAX_COORDINATE)] * 2)))
def test_far_flung_cells_read_back(cells):
    assert cells_of(read_pattern(write_rle(Pattern(cells)))) == set(cells)


@given(patterns(st.just(CONWAY)))
def test_plaintext_reads_back_but_for_its_position(pattern):
    left, top, _, _ = bounds_of(pattern.cells)
    assert moved(cells_of(read_pattern(write_plaintext(pattern))), left, top) == cells_of(pattern)


@pytest.mark.parametrize("rule", ["HighLife", "Life:T9"])
def test_plaintext_refuses_to_lose_a_rule_or_edges(rule):
    with pytest.raises(LifeError, match="Save it as RLE"):
        write_plaintext(Pattern(list(GLIDER), parse_rule(rule)))


def test_plaintext_is_never_too_large_to_open_again():
    assert len(read_pattern(write_plaintext(Pattern([(0, 0), (2890, 2890)]))).cells) == 2
    with pytest.raises(LifeError, match="8 MiB"):
        write_plaintext(Pattern([(0, 0), (2900, 2900)]))


def test_rle_is_never_too_large_to_open_again():
    def diagonal(cells):
        return Pattern(np.arange(cells).repeat(2) * 10**9)

    loader.require()
    assert read_pattern(write_rle(diagonal(250_000))) == diagonal(250_000)
    with pytest.raises(LifeError, match="8 MiB, too much to open again"):
        write_rle(diagonal(350_000))


def test_an_rle_body_is_one_line():
    assert rle_body(Pattern([(2 * n, 5) for n in range(50)]).cells) == "o" + "bo" * 49 + "!"
