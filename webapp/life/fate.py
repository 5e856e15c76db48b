"""What becomes of one cell, in words."""

from .rules import CONWAY, Rule


def fate(is_live: bool, neighbours: int, lives: bool, rule: Rule = CONWAY) -> str:
    """`neighbours` are the live ones that the rule counts. `lives` is the cell's next state."""
    count = f"{neighbours} live neighbour{'' if neighbours == 1 else 's'}"
    if rule.counted != CONWAY.counted:
        count += " that this rule counts"
    _, survival = rule.birth_survival or ((), ())
    if not is_live:
        if lives:
            return f"A dead cell with {count} is born (reproduction)."
        return f"A dead cell with {count} stays dead."
    if lives:
        return f"A live cell with {count} lives on (survival)."
    if survival and neighbours < min(survival):
        return f"A live cell with {count} has too few, and dies (underpopulation)."
    if survival and neighbours > max(survival):
        return f"A live cell with {count} has too many, and dies (overpopulation)."
    return f"A live cell with {count} dies."
