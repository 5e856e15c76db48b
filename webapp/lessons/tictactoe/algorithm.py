"""Tic-tac-toe on bitboards: square i is bit i, and each player is nine bits."""

ROWS = [0b000_000_111, 0b000_111_000, 0b111_000_000]
COLUMNS = [0b001_001_001, 0b010_010_010, 0b100_100_100]
DIAGONALS = [0b100_010_001, 0b001_010_100]
LINES = ROWS + COLUMNS + DIAGONALS
FULL = 0b111_111_111


def play(moves: list[int]) -> tuple[int, int, str]:
    x = o = 0
    status = "x_to_move"
    for square in moves:
        bit, player = 1 << square, status[0]
        legal = "move" in status and not (x | o) & bit  # step: check
        if not legal:
            return x, o, "refused"  # step: refuse
        x, o = (x | bit, o) if player == "x" else (x, o | bit)  # step: place
        if has_won(x if player == "x" else o):
            status = player + "_wins"  # step: judge
        elif x | o == FULL:
            status = "draw"  # step: judge
        else:
            other = "o" if player == "x" else "x"
            status = other + "_to_move"  # step: judge
    return x, o, status


def has_won(bits: int) -> bool:
    for mask in LINES:
        matches = bits & mask == mask  # step: mask
        if matches:
            return True
    return False
