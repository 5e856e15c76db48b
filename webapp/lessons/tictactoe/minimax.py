"""Three searches of the tic-tac-toe game tree. `mine` is always the player to move."""

from functools import cache

from webapp.lessons.tictactoe.algorithm import FULL, has_won


def minimax(mine: int, theirs: int) -> int:
    if has_won(theirs):
        return -1
    if mine | theirs == FULL:
        return 0
    # What is good for them is just as bad for me.
    bits = free(mine | theirs)
    return max(-minimax(theirs, mine | bit) for bit in bits)


def alpha_beta(mine: int, theirs: int, low: int, high: int) -> int:
    if has_won(theirs):
        return -1
    if mine | theirs == FULL:
        return 0
    for bit in free(mine | theirs):
        reply = alpha_beta(theirs, mine | bit, -high, -low)
        low = max(low, -reply)
        if low >= high:
            break  # they can do better, and will not come here
    return low


def free(taken: int) -> list[int]:
    return [1 << i for i in range(9) if not taken >> i & 1]


@cache
def score(mine: int, theirs: int) -> int:
    """Minimax that also cares how soon: a win is worth 1 more than the squares left free."""
    bits = free(mine | theirs)
    if has_won(theirs):
        return -1 - len(bits)
    return max([-score(theirs, mine | bit) for bit in bits], default=0)
