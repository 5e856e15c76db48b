import time
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from webapp.life.engine import circuit, programs
from webapp.life.pattern import Pattern
from webapp.life.rules import CONWAY, Edges, Rule, parse_rule
from webapp.life.universe import Universe

from .boards import cells_of, naive_step, tables


def verdict(rule, block):
    """The circuit's answer for one block, worked with single bits."""
    rows = []
    for shift in (6, 3, 0):
        cells = [block >> shift + place & 1 for place in (2, 1, 0)]
        rows.append(circuit.Row(*cells, sum(cells) % 2, sum(cells) // 2))
    signals = circuit.inputs(*rows, 0, lambda *bits: (sum(bits) % 2, sum(bits) // 2))
    for operation, a, b in rule.gates:
        signals.append(circuit.OPERATIONS[operation](signals[a], signals[b]))
    return signals[rule.output] & 1


@settings(max_examples=30)
@given(tables)
def test_a_circuit_gives_its_rules_table(table):
    rule = circuit.circuit_for(table, effort=500)
    assert bytes(verdict(rule, block) for block in range(512)) == table


def test_conways_rule_takes_three_gates():
    assert len(circuit.circuit_for(CONWAY.table, effort=500).gates) == 3


def stepped(cells, table, generations):
    """A torus, by looking each block up in the table."""
    for _ in range(generations):
        shifts = [(down, right) for down in (1, 0, -1) for right in (1, 0, -1)]
        blocks = sum(np.roll(cells, shift, (0, 1)) << 8 - i for i, shift in enumerate(shifts))
        cells = np.array(list(table))[blocks]
    return cells


KERNEL_TABLES = {
    "Life": CONWAY.table,
    "Just Friends": parse_rule("Just Friends").table,
    "B0": parse_rule("B0134/S2:T1").table,
    "random": bytes(Random(0).choices((0, 1), k=512)),
}


@pytest.mark.parametrize("is_compiled", [False, True])
@pytest.mark.parametrize("name", KERNEL_TABLES)
def test_both_kernels_agree_with_the_table_after_every_length_of_run(
    name, is_compiled, monkeypatch
):
    table, random = KERNEL_TABLES[name], np.random.default_rng(0)
    programs._code_for.cache_clear()
    monkeypatch.setattr(programs, "_COMPILE_AFTER_SECONDS", np.inf)
    if is_compiled:
        programs.compile_now(table)
    for generations in range(1, 35):
        height, width = random.integers(1, 80, size=2)
        edges = Edges(int(width), int(height), wraps=True)
        # Some boards have settled, which is when the kernel stops early.
        board = stepped(random.integers(2, size=(height, width)), table, generations % 2 * 60)
        before, after = (
            np.argwhere(cells)[:, ::-1] + (edges.left, edges.top)
            for cells in (board, stepped(board, table, generations))
        )
        universe = Universe.of(Pattern(before, Rule(table, edges)))
        universe.advance(generations)
        assert np.array_equal(universe.pattern().cells, after)


@pytest.mark.parametrize("heading", [(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (-1, 0)])
def test_a_change_at_light_speed_is_never_cut_off_by_stopping_early(heading):
    # Each cell copies one neighbour, so a lone cell crosses every ring of every square in turn.
    source = 16 << heading[0] + 3 * heading[1] + 4 >> 4
    rule = Rule(bytes(block & source > 0 for block in range(512)))
    programs.compile_now(rule.table)
    assert naive_step({(0, 0)}, rule) == {heading}
    for start in range(32):
        universe = Universe.of(Pattern([(start, start)], rule))
        universe.advance(64)
        assert cells_of(universe.pattern()) == {(start + 64 * heading[0], start + 64 * heading[1])}


def test_a_busy_rule_changes_to_a_compiled_kernel_by_itself():
    table, deadline = parse_rule("B35/S1248").table, time.monotonic() + 60
    program = programs.Program(table)
    interpreted = program.words
    program.ran_for(0)
    assert program.words is interpreted
    while program.words is interpreted and time.monotonic() < deadline:
        program.ran_for(1)
        with programs._compiling:
            pass
    assert program.words is not interpreted
