"""A board's next few generations to work out by hand, with its rule in a form fit for that."""

from dataclasses import dataclass

from ..budget import Budget
from ..rules import Rule
from ..statement import Statement, state_rule
from ..universe import Universe
from .stages import Stage, for_worksheet

MAX_WORKSHEET_SIDE = 48
_STEPS = 3


@dataclass(frozen=True)
class Worksheet:
    rule: Rule
    stages: list[Stage]
    is_whole_board: bool
    wraps_across: bool  # whether the grids' own left and right edges meet
    wraps_down: bool
    statement: Statement


def worksheet(universe: Universe, budget: Budget) -> Worksheet:
    rule, edges = universe.rule, universe.rule.edges
    run = for_worksheet(universe, 1 + _STEPS, MAX_WORKSHEET_SIDE, budget)
    height, width = run[0].cells.shape
    spans = (width == edges.width, height == edges.height) if edges else (False, False)
    across, down = (bool(edges and edges.wraps and span) for span in spans)
    statement = state_rule(rule, [stage.cells for stage in run[:-1]], across, down)
    return Worksheet(rule, run, all(spans), across, down, statement)
