import gzip
import random

import pytest

from webapp.life import loader
from webapp.life.budget import Budget, OverBudgetError
from webapp.life.errors import LifeError
from webapp.life.formats import read_pattern, write_rle
from webapp.life.limits import MAX_CELLS, MAX_COORDINATE, MAX_FILE_BYTES, MAX_PARTS
from webapp.life.rules import CONWAY, parse_rule
from webapp.life.universe import Universe

from .boards import GLIDER, moved, read_cells


@pytest.fixture(autouse=True, scope="module")
def _engine():
    loader.require()


GLIDERS = {
    "RLE": "#N Glider\n#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bare RLE": "bo$2bo$3o!\n",
    "plaintext": "!Name: Glider\n.O\n..O\nOOO\n",
    "Life 1.05": "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n***\n",
    "Life 1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "macrocell": "[M2] (by hand)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
}
DISGUISES = {
    "as it is": lambda text: text,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "upper case": str.upper,
    "lower case": str.lower,
    "stray spaces": lambda text: " " + text.replace("\n", " \t\n  ").replace("=", " = "),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "no last newline": str.rstrip,
    "gzip": lambda text: gzip.compress(text.encode()),
    "Latin-1 comment": lambda text: text.replace("Glider", "Planeur à cinq").encode("latin-1"),
}


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize("name", GLIDERS)
def test_every_format_in_every_disguise(name, disguise):
    assert read_cells(DISGUISES[disguise](GLIDERS[name])) == GLIDER


IRREGULAR_GLIDERS = {
    "header too small": "x = 1, y = 1\nbo$2bo$3o!",
    "header too large": "x = 90, y = 90\nbo$2bo$3o!",
    "header without spaces": "x=3,y=3,rule=Life\nbo$2bo$3o!",
    "blank lines": "#C one\n\nx = 3, y = 3\n\nbo$\n\n2bo$3o!",
    "spaces in the body": "b o $ 2b o $ 3 o !",
    "comment in the body": "x = 3, y = 3\nbo$\n#C Look! A box\n2bo$3o!",
    "count before the end": "bo$2bo$3o2!",
    "prose after the end": "bo$2bo$3o! Found in 1969.\nIt costs 3$.",
    "all on one line": "x = 3, y = 3, rule = b3/s23 bo$2bo$3o!",
    "a header and no end": "x = 3, y = 3\nbo$2bo$3o",
    "no end": "bo$2bo$3o",
    "wrapped after a count": "bo$2\nbo$3\no!",
    "padded rows": "bob$2bo$3o$$!",
    "x, y and z as live": "x = 3, y = 3\nbx$2by$3z!",
    "dots and A": ".A$2.A$3A!",
    "history states": "x = 3, y = 3, rule = LifeHistory\nBAD$B.C$ACE!",
    "an old position line": "#R -1 -1\nx = 3, y = 3\nbo$2bo$3o!",
    "in a fence": "```rle\nx = 3, y = 3\nbo$2bo$3o!\n```",
    "in a one-line fence": "Try ```bo$2bo$3o!``` now",
    "in code tags": "Look! It costs $0: [CODE]x = 3, y = 3\nbo$2bo$3o[/CODE] by Bob",
    "under prose": "Here is a glider:\n\n#C Small\nx = 3, y = 3\nbo$2bo$3o!",
    "bare under prose": "Code: Select all\nbo$2bo$3o!",
    "plaintext in a fence": "A glider\n```\n.O.\n..O\nOOO\n```\nIt flies.",
    "1.06 in a fence": "```\n#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n```",
    "a fence in a comment": "#C ``` and [code]\nbo$2bo$3o!",
    "plaintext in x": ".x.\n..x\nxxx",
    "plaintext in X": ".X\n..X\nXXX",
    "plaintext indented": "!Glider\n    .O\n    ..O\n!last\n    OOO",
    "plaintext with stars": ".*.\n..*\n***",
    "plaintext spaced out": ". O .\n. . O\nO O O",
    "plaintext with a late comment": ".O\n!half way\n..O\nOOO\n!done",
    "1.05 with a bare #P": "#Life 1.05\n#P\n.*\n..*\n***",
    "1.05 with empty lines": "#Life 1.05\n#P 0 0\n\n.*\n\n..*\n***",
    "1.05 in blocks": "#Life 1.05\n#P 0 2\n***\n#P 1 0\n*\n.*\n#P 9 9\n#P 0 2\n*",
    "1.05 without its heading": "#P 1 0\n*\n#P 0 1\n..*\n***",
    "1.06 unsorted and repeated": "#Life 1.06\n2 2\n+1 0\n2\t1\n0 2\n1 2\n2 2",
}


@pytest.mark.parametrize("name", IRREGULAR_GLIDERS)
def test_irregular_files(name):
    assert read_cells(IRREGULAR_GLIDERS[name]) == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1\n2bo!", {(12, 0)}),
        ("o3$o!", {(0, 0), (0, 3)}),
        ("#CXRLE Pos=-7,20\nbo$2bo$3o!", moved(GLIDER, -7, 20)),
        ("O\n\nO", {(0, 0), (0, 2)}),
        ("  O\n  O\n!two rows, not a run", {(0, 0), (0, 1)}),
        ("#Life 1.05\n#P -3 -1\n.*", {(-2, -1)}),
        ("#Life 1.06\n0 -1\n1 0", {(0, -1), (1, 0)}),
        ("[M2]\n*$", {(-4, -3)}),
        ("[M2]\n*$\n4 1 0 0 1\n5 0 2 0 0", {(0, -15), (8, -7)}),
        ("!", set()),
        ("#CXRLE Pos=0,0 Gen=3\n!", set()),
        ("x = 0, y = 0\n!", set()),
        ("!Nothing\n..\n..", set()),
    ],
)
def test_where_cells_lie(text, cells):
    assert read_cells(text) == cells


@pytest.mark.parametrize(
    ("text", "rule", "generation"),
    [
        ("#CXRLE Pos=0,0 Gen=42\nx = 1, y = 1, rule = b36/s23:T30,20\no!", "B36/S23:T30,20", 42),
        ("#r 23/36\no!", "B36/S23", 0),
        ("#Life 1.05\n#R 125/36\n*", "B36/S125", 0),
        ("[M2]\n#R B2/S\n#G 1000\n*$", "B2/S", 1000),
    ],
)
def test_rule_and_generation(text, rule, generation):
    pattern = read_pattern(text)
    assert (pattern.rule, pattern.generation) == (parse_rule(rule), generation)


def test_a_given_rule_replaces_the_files_even_an_unsupported_one():
    assert read_pattern("x = 1, y = 1, rule = Life:S30\no!", CONWAY).rule == CONWAY


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("x = 5, y = 4\nbo$2bo$3o!", (-2, -2)),
        ("x = 50, y = 40\nbo$2bo$3o!", (-1, -1)),
        ("x = 1, y = 1\nbo$2bo$3o!", (-1, -1)),
        (".O\n..O\nOOO", (-1, -1)),
        ("#CXRLE Pos=0,-3\nbo$2bo$3o!", (0, -3)),
    ],
)
def test_placing_on_a_finite_board(text, corner):
    assert read_cells(text, "Life:T6") == moved(GLIDER, *corner)


@pytest.mark.parametrize("text", ["7o!", "#CXRLE Pos=3,0\no!", "#Life 1.06\n0 -4"])
def test_a_pattern_off_the_board_is_not_clipped(text):
    with pytest.raises(LifeError, match="does not fit on the 6 by 6 board"):
        read_cells(text, "Life:P6")


@pytest.mark.parametrize(
    "text",
    [
        *("", " \n", "# A heading", "!Only a comment", "Hello!", "boo", "Bob!", "zoo!", "..."),
        *("2024", "5$!", "$5 a box", "1 2\n3 4", "a,b\n1,2", "<html></html>", '{"x": 1}'),
        *("x = 3", "x = 3, y = 3", "#Life 1.05", "#Life 1.06", "[M2]", "* one\n* two"),
        b"\x89PNG\r\n\x1a\n\0\0",
        "bo$2bo$3o!".encode("utf-16"),
    ],
)
def test_text_that_is_no_pattern_is_refused(text):
    with pytest.raises(LifeError):
        read_pattern(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#C é\nx = 3, y = 3\nbo$\n2bq$3o!", "Line 4: .* not 'q'"),
        ("#C\nx = 3, y = three\no!", "Line 2: Expected a header"),
        ("#C\nx = 1, y = 1, rule = /2/3\nAB!", "Line 2: .* more than two states"),
        ("x = 2, y = 1\nAB!", "Line 2: .* not 'B'"),
        ("bo$\n2bo$3\n", "Line 2: .* middle of a run"),
        ("#C\n#CXRLE Pos=left,top\no!", "Line 2: Expected #CXRLE"),
        ("x = 3, y = 3\nbo$2bo$3o\nby Bob", "Line 3: There is no ! at the end"),
        ("x = 3, y = 3\n#C wow!\n", "ends before any live cell"),
        ("!Block\n##..\n##..\n....", "Line 2: Draw live cells with O"),
        (".O\n.Q", "Line 2: .* not 'Q'"),
        ("x = 3, y = 3\nbo$2bo$", "Line 2: .* cut short: it has 2 of 3 rows"),
        ("x = 3, y = 1, rule = LifeHistory\nAFA!", "wall"),
        ("###\nO..", "Line 1: Draw live cells with O"),
        (".O.\n###", "Line 2: Draw live cells with O"),
        (".#.\n..#", "Line 1: Draw live cells with O"),
        ("###", "Line 1: Draw live cells with O"),
        (".O.\n  O\nOOO", "Line 2: .* as a dot"),
        (".O.\nO O\nOOO", "Line 2: .* as a dot"),
        ("O O\nO O", "Line 1: .* as a dot"),
        ("A glider\n```\nbo$\n2bq$3o!\n```", "Line 4: .* not 'q'"),
        ("Try this: bo$2bo$\n3o!", "Line 1: .* is not the start"),
        ("y = 3, rule = B36/S23\n3o!", "Line 1: .* is not the start"),
        ("..PQ\n.OO.", "Line 1: .* is not the start"),
        ("3o!".encode("utf-16"), "UTF-16. Save it again as UTF-8"),
        *[("#C é\n3o!".encode(order), "in UTF-16") for order in ("utf-16-le", "utf-16-be")],
        *[(grid, "Line 1: .* 0 and 1") for grid in ("0 1 0\n0 0 1\n1 1 1", "010\n001", "[[0,1]]")],
        ("1 2\n3 4", "Line 1: .* is not the start"),
        (b"PK\x03\x04\x14\0", "zip archive. Unpack it"),
        ("#MCell 4.20\n#GAME Life\n#L .A$..A$3A", "MCell file. Open it in Golly"),
        (".O !note\nOO", "not '.O !note'|'.O !note' is not"),
        ("OOO\nO O", "Line 2: .* as a dot"),
        (" O\n  O\nOOO", "Line 2: .* as a dot"),
        ("#Life 1.05\n#P 1\n*", "Line 2: Expected #P"),
        ("#Life 1.05\n*\n*?", r"Line 3: .* not '\*\?'"),
        ("#Life 1.06\n1 2\n3", "Line 3: Expected two whole numbers"),
        ("[M2]\n*********$", "Line 2: Expected an 8x8 leaf"),
        ("[M2]\n*$\n4 0 0 0 2", "Line 3: No square 2"),
        ("[M2]\n*$\n5 0 0 0 1", "Line 3: No square 1 of level 4"),
        ("[M2]\n1 0 0 0 2", "Line 2: In a two-state pattern"),
        ("[M2]\n#G soon\n*$", "Line 2: .* generation"),
        (gzip.compress(b"bo$2bo$3o!", mtime=0)[:-9], "cut short"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(LifeError, match=message):
        read_pattern(text)


def full_macrocell(level):
    nodes = (f"{n} {n - 3} {n - 3} {n - 3} {n - 3}\n" for n in range(4, level + 1))
    return "[M2]\n" + "********$" * 8 + "\n" + "".join(nodes)


LIMITS = {
    "run": (lambda n: f"{n}o!", MAX_CELLS, "1,000,000 live cells"),
    "macrocell": (full_macrocell, 9, "1,000,000 live cells"),
    "gzip": (lambda n: gzip.compress(b"o!".ljust(n), 1), MAX_FILE_BYTES, "8 MiB"),
    "text": (lambda n: "o!".ljust(n), MAX_FILE_BYTES, "8 MiB"),
    "gap": (lambda n: f"{n}bo!", MAX_COORDINATE, "from the origin"),
    "coordinate": (lambda n: f"#Life 1.06\n0 -{n}", MAX_COORDINATE, "from the origin"),
    "generation": (lambda n: f"#CXRLE Gen={n}\no!", 10**15, "generation must be"),
    "lines": (lambda n: "[M2]" + "\n" * n + "*", MAX_PARTS, "400,000 lines"),
    "blocks": (lambda n: "#P\n" * n + "*", MAX_PARTS, "400,000 blocks"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_from_both_sides(name):
    make, limit, message = LIMITS[name]
    assert Universe.of(read_pattern(make(limit))).population > 0
    with pytest.raises(LifeError, match=message):
        read_pattern(make(limit + 1))


@pytest.mark.parametrize("text", ["9" * 15 + "o!", "9" * 5000 + "o!", full_macrocell(62)], ids=len)
def test_a_small_file_of_vast_size_is_refused_before_it_is_expanded(text):
    with pytest.raises(LifeError, match=r"the most|at most"):
        read_pattern(text)


@pytest.mark.parametrize("name", GLIDERS)
def test_a_damaged_file_is_refused_or_else_reads_as_a_sound_pattern(name):
    chance, outcomes = random.Random(name), set()
    junk = [bytes([byte]) for byte in b"\0\xff\n !#$*,-.0179:=ABOPboxy"] + [b"", b"9" * 17]
    for _ in range(1000):
        data = bytearray(GLIDERS[name].encode())
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.randrange(3)] = chance.choice(junk)
        try:
            pattern = read_pattern(bytes(data))
        except LifeError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert read_pattern(write_rle(pattern)) == pattern
    assert outcomes == {"refused", "read"}


def sparse_macrocell(chain):
    """4 ** 9 cells, each alone at the foot of a chain of squares."""
    single = [f"{n} 0 0 0 {n - 3}" for n in range(4, 4 + chain)]
    full = [f"{n} {n - 3} {n - 3} {n - 3} {n - 3}" for n in range(4 + chain, 13 + chain)]
    return "\n".join(["[M2]", "*$", *single, *full])


def test_a_macrocells_chains_of_squares_keep_their_places():
    cells, pitch = read_pattern(sparse_macrocell(35)).cells, 2**38
    assert len(cells) == 4**9
    assert cells[0].tolist() == [-255 * pitch - 8, -255 * pitch - 7]
    assert cells[513].tolist() == (cells[0] + pitch).tolist()


@pytest.mark.parametrize("text", [sparse_macrocell(35), "999999o!", "#P\n*\n" * 50_000], ids=len)
def test_a_short_budget_refuses_a_large_job_before_starting_it(text, monkeypatch):
    monkeypatch.setattr(Budget, "seconds_used", 0)
    with pytest.raises(OverBudgetError):
        read_pattern(text, None, Budget(0.04))


@pytest.mark.parametrize("name", GLIDERS)
def test_files_are_read_and_written_without_the_engine(name, monkeypatch):
    monkeypatch.setattr(loader, "is_ready", lambda: False)
    assert write_rle(read_pattern(GLIDERS[name])).endswith("\nbo$2bo$3o!\n")
    assert write_rle(read_pattern("300o1000b2o70$o!")).endswith("\n300o1000b2o70$o!\n")
    assert write_rle(read_pattern("!")).endswith("\n!\n")
