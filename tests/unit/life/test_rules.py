import subprocess
import sys

import pytest
from hypothesis import given

from webapp.life.errors import LifeError
from webapp.life.neighbourhoods import CENTRE, LETTERS, NE, NW, SE, SW, E, N, S, W, shape_of
from webapp.life.rules import CONWAY, PRESETS, Edges, parse_rule

from .boards import finite_rules, infinite_rules

CONWAY_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)


def test_conway_is_born_with_three_and_survives_with_two_or_three():
    for block in range(512):
        neighbours = (block & ~CENTRE).bit_count()
        assert CONWAY.table[block] == (neighbours == 3 or (neighbours == 2 and block & CENTRE > 0))


@pytest.mark.parametrize(
    "text",
    [
        *("B3/S23", "b3/s23", "B3S23", "S23/B3", "B3_S23", " B3 / S23 ", "23/3", "B3/S32"),
        *("B3/23", "S23/3", "23/B3", "3/S23", "Life:T0,0", "B3/S23:P0"),
        *("Conway's Life", "Conway’s Game of Life", "conway"),
        *("Life", "LIFE", "LifeHistory", "B3/S2aceikn3", CONWAY_MAP, CONWAY_MAP + "=="),
    ],
)
def test_spellings_of_conway(text):
    assert parse_rule(text) == CONWAY


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("B2", "B2/S"),
        ("/2", "B2/S"),
        ("day & night", "B3678/S34678"),
        ("Day and Night", "B3678/S34678"),
        ("MAPb56eaA", "B13/S012V"),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A==", "B2/S34H"),
        ("b2/s34h", "B2/S34H"),
        ("012/13v", "B13/S012V"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B2-ceikn/S", "B2a/S"),
        ("Life:t5", "B3/S23:T5,5"),
        ("B0/S:P30, 20", "B0/S:P30,20"),
    ],
)
def test_a_rule_is_written_in_its_plainest_spelling(text, canonical):
    assert str(parse_rule(text)) == canonical


@given(infinite_rules | finite_rules())
def test_any_rule_reads_back(rule):
    assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize(("name", "text"), PRESETS.items())
def test_presets_go_by_name(name, text):
    assert parse_rule(name).name == text


@pytest.mark.parametrize(
    ("text", "births"),
    [
        ("B1/SV", {N, E, S, W}),
        ("B1/SH", {N, E, S, W, NW, SE}),
        ("MAPQAAAAA", {S}),
        ("MAPQAAAAAAAAAAAAAAAAAAAAA", {N}),
        ("B1c/S", {NW, NE, SW, SE}),
    ],
)
def test_which_lone_neighbours_give_birth(text, births):
    table = parse_rule(text).table
    assert {block for block in (N, NE, E, SE, S, SW, W, NW) if table[block]} == births


def test_hensel_letters_name_the_51_shapes():
    assert [len(letters) for letters in LETTERS] == [1, 2, 6, 10, 13, 10, 6, 2, 1]
    assert shape_of(N + S) == shape_of(E + W) == (2, "i")
    assert shape_of(511 - N - S) == (6, "i")


def test_only_counting_rules_have_birth_and_survival():
    assert CONWAY.birth_survival == ({3}, {2, 3})
    assert parse_rule("B2-a/S12").birth_survival is None
    assert parse_rule("B2/S34H").birth_survival is None


def test_flipping_one_entry_gives_a_map_rule_and_flipping_again_undoes_it():
    rule = CONWAY.flipped(NW)
    assert rule.name.startswith("MAP")
    assert [block for block in range(512) if rule.table[block] != CONWAY.table[block]] == [NW]
    assert rule.flipped(NW) == CONWAY


def test_edges_are_centred_as_golly_centres_them():
    edges = parse_rule("Life:P30,21").edges
    assert edges == Edges(30, 21, wraps=False)
    assert (edges.left, edges.top) == (-15, -10)
    assert parse_rule("Life:T8192").edges == Edges(8192, 8192, wraps=True)


def test_b0_cannot_be_slipped_onto_the_infinite_board():
    with pytest.raises(LifeError, match="B0"):
        CONWAY.flipped(0)
    with pytest.raises(LifeError, match="B0"):
        parse_rule("B0/S:T4").with_edges(None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a two-state rule"),
        ("WireWorld", "'WireWorld' is not a two-state rule"),
        ("B0/S", "whole infinite board"),
        ("B9/S", "cannot count 9"),
        ("B5/SV", "4 neighbours"),
        ("B2a/SH", "cannot have letters"),
        ("B1k/S", "1k"),
        ("MAPabc", "86"),
        ("B3/S23" + " " * 300, "at most 300 characters"),
        ("/2/3", "more than two states"),
        ("B2/S/C3", "more than two states"),
        ("Life:K10,10*", "Klein bottle"),
        ("Life:C10,10", "cross-surface"),
        ("Life:S30", "sphere"),
        ("Life:T10+1,10", "shifted"),
        ("Life:T0,10", "size of 0"),
        ("Life:P8193,1", "8,192"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(LifeError, match=cause):
        parse_rule(text)


def test_rules_and_the_library_load_without_the_engine():
    code = "import sys, webapp.life.rules, webapp.life.library; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
