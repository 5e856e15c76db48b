"""What is drawn at each step is the state of the running code, in every lesson.

The state comes from running the listing again under sys.settrace, with no help from our tracer.
"""

import re
import sys
from copy import deepcopy

import pytest
from lxml import etree

from tests.web.lessons import each_method, inputs_of
from webapp.figures.bits import Squares
from webapp.figures.call_tree import CallTree
from webapp.figures.cells import Cells
from webapp.figures.figure import Stack
from webapp.figures.game_tree import GameTree
from webapp.figures.render import inline
from webapp.figures.table import CELL, Table
from webapp.figures.tiles import Tiles
from webapp.figures.tracking import flattened
from webapp.figures.tree import Tree
from webapp.lessons.subsequence.lesson import Subsequence, TwoRows
from webapp.lessons.substring.lesson import Substring
from webapp.tracing.instrument import STEP_OVER


def real_states(run):
    """The drawn variable just after each marked line, or None where it is not in reach."""
    marked = {line for line, mark in run.listing.marks.items() if mark != STEP_OVER}
    states, waiting = [], {}

    def look(frame):
        while frame and frame.f_code.co_filename == "<listing>":
            if run.drawn in frame.f_locals:
                return deepcopy(frame.f_locals[run.drawn])
            frame = frame.f_back

    def follow(frame, event, _):
        is_plain = frame.f_code.co_filename == "<listing>" and frame.f_code.co_name[0] != "<"
        if frame in waiting and (event == "return" or frame.f_lineno != waiting[frame]):
            del waiting[frame]
            states.append(look(frame))
        is_def = (
            run.listing.source.splitlines()[frame.f_lineno - 1].lstrip().startswith("def")
            if is_plain
            else False
        )
        if is_plain and frame.f_lineno in marked and event == ("call" if is_def else "line"):
            waiting[frame] = frame.f_lineno
        return follow if is_plain else None

    exec(compile(run.listing.source, "<listing>", "exec"), names := {})
    before = sys.gettrace()
    sys.settrace(follow)
    try:
        eval(repr(run.call), names)
    finally:
        sys.settrace(before)
    return states


def drawn_cells(figure):
    rows = etree.fromstring(inline(figure)).xpath("//*[@role='row']")
    return [[cell.text for cell in row] for row in rows]


def check_table(figure, state):
    if window := re.fullmatch(r"Rows (\d+)–(\d+), columns (\d+)–(\d+)", figure.caption):
        top, bottom, left, right = map(int, window.groups())
        state = [row[left : right + 1] for row in state[top : bottom + 1]]
    pairs = [
        pair
        for drawn, row in zip(drawn_cells(figure), state, strict=True)
        for pair in zip(drawn, row, strict=True)
    ]
    assert all(text == str(value) for text, value in pairs if text is not None)
    # A blank cell still holds what the table was made of.
    assert len({value for text, value in pairs if text is None}) <= 1


def check_tiles(figure, state):
    svg = etree.fromstring(inline(figure))
    at = {
        tile.get("transform"): tile[1].text for tile in svg.xpath("//g[contains(@class, 'tile')]")
    }
    for place, value in flattened(state).items():
        assert at["translate({:g} {:g})".format(*figure.box(place).centre)] == str(value)


def check_cells(figure, state):
    (path,) = etree.fromstring(inline(figure)).xpath("//path[@class='live']/@d")
    margin = figure.box((0, 0)).x
    corners = re.findall(r"M([\d.]+) ([\d.]+)", path)
    live = {((float(y) - margin) // CELL, (float(x) - margin) // CELL) for x, y in corners}
    if isinstance(state, set):
        assert live == state
        pairs = etree.fromstring(inline(figure)).xpath("//g[contains(@class, 'pairs')]/text")
        assert {pair.text for pair in pairs} == {f"{row},{col}" for row, col in state}
        return
    assert live == {place for place, cell in flattened(state).items() if cell & 1}
    assert not figure.labels or [[int(bits, 2) for bits in row] for row in figure.labels] == state


def check_tree(figure, state):
    def edges(node):
        return sum(1 + edges(child) for _, child in node.values())

    assert inline(figure).count('id="edge-') == edges(state)


def check_call_tree(figure, a):
    (running,) = etree.fromstring(inline(figure)).xpath("//g[contains(@class, 'current')]/text[1]")
    assert running.text == (a or "∅")


def check_game_tree(figure, x):
    (crosses,) = etree.fromstring(inline(figure)).xpath(
        "//g[contains(@class, 'current')]/path[@class='pieces']/@d"
    )
    corners = re.findall(r"M(-?\d+) (-?\d+)l", crosses)
    assert sum(2 ** ((int(a) + 15) // 12 + (int(b) + 15) // 12 * 3) for a, b in corners) == x


def check_two_rows(figure, here):
    *_, last = (row for row in drawn_cells(figure) if any(row))
    assert all(text in (str(value), None) for text, value in zip(last, here, strict=True))
    assert sum(map(any, drawn_cells(figure))) <= 2


def check_squares(figure, x):
    owners = etree.fromstring(inline(figure)).xpath("//text[@class='owner']")
    assert sum(2**square for square, owner in enumerate(owners) if owner.text == "X") == x


CHECKS = {Table: check_table, Tiles: check_tiles, Cells: check_cells, Tree: check_tree}
CHECKS |= {Squares: check_squares, CallTree: check_call_tree, GameTree: check_game_tree}


def check_run(run):
    states = real_states(run)
    assert len(states) == run.last
    for number, state in enumerate(states, 1):
        if state is not None:
            figures = run.figures(run.replay[number])
            figures = [each.figures[0] if isinstance(each, Stack) else each for each in figures]
            checks = [(c, f) for f in figures for kind, c in CHECKS.items() if isinstance(f, kind)]
            check, figure = checks[-1]
            (check_two_rows if isinstance(run, TwoRows) else check)(figure, state)
    return states


@each_method
def test_what_is_drawn_is_the_state_at_every_step(lesson):
    runs = [run for run in map(lesson, inputs_of(lesson)) if run.last]
    states = [state for run in runs for state in check_run(run)]
    assert sum(state is not None for state in states) > len(states) / 2


@pytest.mark.parametrize(("lesson", "start"), [(Substring, ""), (Subsequence, ", 1")])
def test_the_figure_follows_a_fill_whose_loops_are_swapped(lesson, start):
    cols, rows = f"for col, x in enumerate(a{start}):", f"for row, y in enumerate(b{start}):"
    run = lesson(
        {"a": "abc", "b": "abd"}, ((f"{cols}\n        {rows}", f"{rows}\n        {cols}"),)
    )
    check_run(run)
    cells = drawn_cells(run.figures(run.replay[4])[0])[lesson.border :]
    filled = [[text is not None for text in row[lesson.border :]] for row in cells]
    assert filled == [[True] * 3, [True, False, False], [False] * 3]


def test_a_large_table_draws_the_same_values_a_row_at_a_time():
    run = Subsequence({"a": "abc" * 14, "b": "acb" * 14})
    step = run.replay[42 * 42]
    drawn = drawn_cells(run.figures(step)[0])
    assert [list(map(int, text.split())) for (text,) in drawn] == step["table"]
