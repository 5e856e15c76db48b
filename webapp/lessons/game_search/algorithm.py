"""Two searches of the tic-tac-toe game tree. A value is 1 if X wins, -1 if O wins, or 0."""

from webapp.lessons.tictactoe.algorithm import FULL, LINES


def minimax(x: int, o: int) -> int:
    if (end := outcome(x, o)) is not None:
        return end  # step: end
    is_x = x.bit_count() == o.bit_count()
    best = -1 if is_x else 1  # step: open
    for after in replies(x, o):
        value = minimax(*after)
        best = max(best, value) if is_x else min(best, value)  # step: rise
    return best


def alpha_beta(x: int, o: int, alpha: int, beta: int) -> int:
    if (end := outcome(x, o)) is not None:
        return end  # step: end
    is_x = x.bit_count() == o.bit_count()
    best = -1 if is_x else 1  # step: open
    for after in replies(x, o):
        value = alpha_beta(*after, alpha, beta)
        if is_x:
            best = max(best, value)
            alpha = max(alpha, best)  # step: rise
        else:
            best = min(best, value)
            beta = min(beta, best)  # step: rise
        if alpha >= beta:
            break  # step: prune
    return best


def outcome(x: int, o: int) -> int | None:  # step: over
    for bits, value in (x, 1), (o, -1):
        if any(bits & mask == mask for mask in LINES):
            return value
    return 0 if x | o == FULL else None


def replies(x: int, o: int) -> list[tuple[int, int]]:  # step: over
    free = [1 << i for i in range(9) if not (x | o) >> i & 1]
    if x.bit_count() == o.bit_count():
        return [(x | bit, o) for bit in free]
    return [(x, o | bit) for bit in free]
