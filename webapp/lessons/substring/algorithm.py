"""Longest common substring, by table."""

Text = str | tuple[str, ...]
Table = list[list[int]]


def common_substrings(a: Text, b: Text) -> tuple[int, list[str]]:
    table = [[0] * len(a) for _ in b]
    best = 0
    for col, x in enumerate(a):
        for row, y in enumerate(b):
            if x == y:
                run = table[row - 1][col - 1] if row and col else 0
                best = max(best, run + 1)
                table[row][col] = run + 1  # step: match
            else:
                table[row][col] = 0  # step: mismatch
    return best, runs_of(best, table, a)  # step: answer


def runs_of(length: int, table: Table, a: Text) -> list[str]:  # step: over
    runs = set()
    for cells in table:
        for end, cell in enumerate(cells, 1):
            if 0 < length <= cell:
                runs.add("".join(a[end - length : end]))
    return sorted(runs)
