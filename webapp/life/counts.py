"""Any rule seen as counts of neighbours, such as "born with 3", which may hold only in part."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from .neighbourhoods import BLOCKS, CENTRE, COUNTED, Block
from .rules import Rule


def neighbourhood(rule: Rule) -> str:
    """`V` for the four edge neighbours, `H` for the hexagonal six, or empty for all eight."""
    return rule.name[-1] if rule.name[-1] in COUNTED and not rule.name.startswith("MAP") else ""


@cache
def _blocks_by_count(suffix: str) -> dict[str, list[Block]]:
    groups = defaultdict(list)
    for block in BLOCKS:
        count = (block & COUNTED[suffix]).bit_count()
        groups[f"{'S' if block & CENTRE else 'B'}{count}"].append(block)
    return dict(groups)


def blocks_by_count(rule: Rule) -> dict[str, list[Block]]:
    """`B3` has the blocks with a dead centre and three neighbours, `S3` those with a live one."""
    return _blocks_by_count(neighbourhood(rule))


def coverage(rule: Rule) -> dict[str, str]:
    """For each count, whether the centre lives in all, some or none of its blocks."""
    return {
        count: {0: "none", len(blocks): "all"}.get(sum(rule.table[b] for b in blocks), "some")
        for count, blocks in blocks_by_count(rule).items()
    }


def with_count(rule: Rule, count: str, lives: bool) -> Rule:
    """The same rule, except for its verdict on one count."""
    table = bytearray(rule.table)
    for block in blocks_by_count(rule).get(count, []):
        table[block] = lives
    return replace(rule, table=bytes(table))
