"""The search behind the hints and the computer. `mine` is always the player to move."""

from functools import cache

from webapp.lessons.tictactoe.algorithm import has_won


def free(taken: int) -> list[int]:
    return [1 << i for i in range(9) if not taken >> i & 1]


@cache
def score(mine: int, theirs: int) -> int:
    """Minimax that also cares how soon: a win is worth 1 more than the squares left free."""
    bits = free(mine | theirs)
    if has_won(theirs):
        return -1 - len(bits)
    return max([-score(theirs, mine | bit) for bit in bits], default=0)
