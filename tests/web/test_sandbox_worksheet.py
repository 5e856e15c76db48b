"""The sandbox's worksheet, solved from its own words as a student would, and held to its key."""

import random
import re
from itertools import product

import pytest

from tests.web.pages import fetch, words
from webapp.figures.table import CELL
from webapp.life.rules import parse_rule

GLIDER = "bo$2bo$3o!"
_dice = random.Random(5)
SOUP = "$".join("".join(_dice.choices("bo", k=7)) for _ in range(6)) + "!"
AROUND = list(product((-1, 0, 1), repeat=2))  # down, across


def rows_in(figure):
    """The grid as it is drawn."""
    width, height = (int(side) // CELL for side in figure.svg["viewbox"].split()[2:])
    corners = re.findall(r"M(\d+) (\d+)", figure.select_one(".live")["d"])
    live = {(int(x) // CELL, int(y) // CELL) for x, y in corners}
    return [[int((x, y) in live) for x in range(width)] for y in range(height)]


def counts_after(verb, text):
    sentence = re.search(f"{verb} if (.*?) of them", text)
    return set(map(int, re.findall(r"\d", sentence[1]))) if sentence else set()


def solve(sheet, rows):
    """The next generation, by what the sheet says and nothing else."""
    text = words(sheet)
    counted = [(down, across) for down, across in AROUND if down or across]
    if "only the four" in text:
        counted = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    if "upper right and lower left" in text:
        counted = [place for place in counted if place not in [(-1, 1), (1, -1)]]
    lives_with = [counts_after("is born", text), counts_after("survives", text)]
    exceptions = {
        str(rows_in(figure)): words(figure.figcaption) in ("is born", "survives")
        for figure in sheet.select(".special-cases figure")
    }
    height, width = len(rows), len(rows[0])

    def cell(y, x):
        if re.search("(opposite|top and bottom) edges meet", text):
            y %= height
        if re.search("(opposite|left and right) edges meet", text):
            x %= width
        return rows[y][x] if 0 <= y < height and 0 <= x < width else 0

    def next_cell(y, x):
        block = [[cell(y + down, x + across) for across in (-1, 0, 1)] for down in (-1, 0, 1)]
        count = sum(cell(y + down, x + across) for down, across in counted)
        return int(exceptions.get(str(block), count in lives_with[rows[y][x]]))

    return [[next_cell(y, x) for x in range(width)] for y in range(height)]


@pytest.mark.parametrize(
    ("rle", "rule"),
    [
        (SOUP, "Life"),
        (SOUP, "Seeds"),
        (SOUP, "HighLife:T7,6"),
        (SOUP, "Life:P7,6"),
        (SOUP, "B02/S3:P8,8"),
        (SOUP, "B13/S12V"),
        (SOUP, "B2/S34H"),
        (SOUP, "Just Friends"),
        (SOUP, "B2ek3-ij4a/S2-c3y4-w:T7,6"),
        ("3o!", str(parse_rule("Life").flipped(0b111_000_000))),
        (GLIDER, "Life:T60,36"),
        (f"#CXRLE Pos=0,15\n{GLIDER}", "Life:T60,36"),
        (f"#CXRLE Pos=15,0\n{GLIDER}", "Life:T36,60"),
        (f"#CXRLE Pos=27,15\n{GLIDER}", "Life:P60,36"),
    ],
)
def test_following_the_sheet_gives_its_key(client, rle, rule):
    sheet, key = fetch(client, "/life/worksheet", rle=rle, rule=rule).select(".sheet")
    rows, *blanks = map(rows_in, sheet.select(".grids figure"))
    assert blanks == [[[0] * len(rows[0])] * len(rows)] * 3
    assert sum(map(sum, rows)) == sum(int(n or 1) for n in re.findall(r"(\d*)o(?!s)", rle))
    assert "MAP" not in words(sheet)
    for generation, figure in enumerate(key.select(".grids figure")):
        assert rows_in(figure) == rows
        population = sum(map(sum, rows))
        assert words(figure.figcaption) == f"Generation {generation} population {population}"
        rows = solve(sheet, rows)
    assert generation == 3


def test_part_of_a_torus_is_not_said_to_wrap(client):
    text = words(fetch(client, "/life/worksheet", rle=GLIDER, rule="Life:T60,36").main)
    assert "part of a board of 60 by 36" in text
    assert "edges meet" not in text


def test_a_pattern_too_large_for_the_sheet_is_refused(client):
    assert client.get("/life/worksheet?rle=49o!").status_code == 422
