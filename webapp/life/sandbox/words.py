"""A rule as a sentence."""

from ..rules import CONWAY, Rule


def in_words(rule: Rule) -> str:
    if not rule.birth_survival:
        return "This is not Conway’s rule: here it matters which of a cell’s neighbours are alive."
    birth, survival = (sorted(map(str, counts)) for counts in rule.birth_survival)
    whose = "John Conway’s rule" if rule.table == CONWAY.table else "This rule is not Conway’s"
    born, survives = _either(birth), _either(survival)
    noun = "neighbour" if (born or survives) == "1" else "neighbours"
    if born and survives:
        return (
            f"{whose}: a cell is born with {born} live {noun}, "
            f"survives with {survives}, and otherwise dies."
        )
    if born:
        return f"{whose}: a cell is born with {born} live {noun}, and every live cell dies."
    if survives:
        return f"{whose}: a cell survives with {survives} live {noun}, and none is born."
    return f"{whose}: every cell dies, and none is born."


def _either(counts: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(counts[:-1]), *counts[-1:]]))
