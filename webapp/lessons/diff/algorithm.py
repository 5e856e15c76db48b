"""A shortest diff: keep a longest common subsequence, and remove or add the rest."""

Pieces = tuple[str, ...]
Edit = tuple[str, str]


def diff(a: Pieces, b: Pieces) -> list[Edit]:
    edits: list[Edit] = []
    row, col = len(b), len(a)
    table = lengths(a, b)  # step: fill
    while row or col:
        if row and col and a[col - 1] == b[row - 1]:
            row, col = row - 1, col - 1
            edits.insert(0, (" ", a[col]))  # step: keep
        elif row and table[row - 1][col] == table[row][col]:
            row -= 1
            edits.insert(0, ("+", b[row]))  # step: add
        else:
            col -= 1
            edits.insert(0, ("-", a[col]))  # step: remove
    return edits  # step: answer


def lengths(a: Pieces, b: Pieces) -> list[list[int]]:  # step: over
    table = [[0] * (len(a) + 1) for _ in range(len(b) + 1)]
    for row, y in enumerate(b, 1):
        above, here = table[row - 1], table[row]
        for col, x in enumerate(a, 1):
            if x == y:
                here[col] = above[col - 1] + 1
            else:
                here[col] = max(above[col], here[col - 1])
    return table
