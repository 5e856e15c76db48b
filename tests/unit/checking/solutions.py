"""Right solutions in the shapes that students write, each with whether it is in place."""

LIFE, INFINITE = "/life/in-place", "/life/infinite"
SUBSTRING, SUBSEQUENCE = "/lcs/substring", "/lcs/subsequence"
VECTOR, MATRIX, TICTACTOE = "/rotate/vector", "/rotate/matrix", "/tictactoe"

MARKERS = """
class Solution:
    def gameOfLife(self, board: List[List[int]]) -> None:
        def around(r, c):
            total = 0
            for y in range(max(r - 1, 0), min(r + 2, len(board))):
                for x in range(max(c - 1, 0), min(c + 2, len(board[0]))):
                    total += (y, x) != (r, c) and board[y][x] in (1, {dying})
            return total
        for r, row in enumerate(board):
            for c in range(len(row)):
                n = around(r, c)
                if row[c] and n not in (2, 3):
                    row[c] = {dying}
                elif not row[c] and n == 3:
                    row[c] = {born}
        for row in board:
            for c in range(len(row)):
                row[c] = int(row[c] in (1, {born}))
"""
SECOND_BOARD = """
def step(board):
    old = {copy}
    for r in range(len(board)):
        for c in range(len(board[0])):
            n = -old[r][c]
            for y in r - 1, r, r + 1:
                for x in c - 1, c, c + 1:
                    if {inside}:
                        n += old[y][x]
            board[r][c] = 1 if n == 3 or (n == 2 and old[r][c]) else 0
"""
INSIDE = "0 <= y < len(board) and 0 <= x < len(board[0])"
CHANGED_CELLS = """
class Solution:
    def live(self, board, r, c):
        return sum(sum(row[max(c - 1, 0) : c + 2]) for row in board[max(r - 1, 0) : r + 2])
    def solve(self, board):
        cells = product(range(len(board)), range(len(board[0])))
        flips = {(r, c) for r, c in cells
                 if (self.live(board, r, c) - board[r][c] | board[r][c] == 3) != board[r][c]}
        for r, c in flips:
            board[r][c] ^= 1
"""
OPEN_BOARD = """
def next_generation(board):
    live = {(r, c) for r, row in enumerate(board) for c, x in enumerate(row) if x}
    near = Counter((r + y, c + x) for r, c in live for y in (-1, 0, 1) for x in (-1, 0, 1))
    new = [p for p, n in near.items() if n == 3 or (n == 4 and p in live)]
    if not new:
        return []
    rs, cs = zip(*new)
    return [tuple((r, c) in new for c in range(min(cs), max(cs) + 1))
            for r in range(min(rs), max(rs) + 1)]
"""
REVERSALS = """
class Solution:
    def flip(self, nums, i, j):
        while i < j:
            nums[i], nums[j] = nums[j], nums[i]
            i, j = i + 1, j - 1

    def rotate(self, nums: List[int], k: int) -> None:
        k %= len(nums)
        nums.reverse()
        self.flip(nums, 0, k - 1)
        self.flip(nums, k, len(nums) - 1)
"""
SCRIPT = """
def shift(values, by):
    print("shifting", values)
    for _ in range(by % len(values)):
        values.insert(0, values.pop())

def main():
    values = list(map(int, input().split()))
    shift(values, int(input("k? ")))
    print(*values)

values = [int(word) for word in input().split()]
shift(values, 2)
main()
if __name__ == "__main__":
    main()
"""
TRANSPOSE = """
def rotate(m):
    {before}
    for r in range(len(m)):
        for c in range(r):
            m[r][c], m[c][r] = m[c][r], m[r][c]
    {after}
"""
FOUR_WAY = """
class Solution:
    def rotate(self, m: List[List[int]]) -> None:
        for i in range(len(m) // 2):
            for j in range((len(m) + 1) // 2):
                m[i][j], m[~j][i], m[~i][~j], m[j][~i] = m[~j][i], m[~i][~j], m[j][~i], m[i][j]
"""
FORWARDS = """
class Solution:
    def longestCommonSubsequence(self, a: str, b: str) -> int:
        dp = {table}
        for i in range(1, len(a) + 1):
            for j in range(1, len(b) + 1):
                if a[i - 1] == b[j - 1]:
                    dp[i][j] = {match}
                else:
                    dp[i][j] = {mismatch}
        return {answer}
"""


def table(
    table="[[0] * (len(b) + 1) for _ in range(len(a) + 1)]",
    match="dp[i - 1][j - 1] + 1",
    mismatch="max(dp[i - 1][j], dp[i][j - 1])",
    answer="dp[-1][-1]",
):
    return FORWARDS.format(table=table, match=match, mismatch=mismatch, answer=answer)


BACKWARDS_TRANSPOSED = """
def longest(a, b):
    t = [[0] * (len(a) + 1) for _ in range(len(b) + 1)]
    for j in reversed(range(len(b))):
        for i in reversed(range(len(a))):
            t[j][i] = 1 + t[j + 1][i + 1] if a[i] == b[j] else max(t[j + 1][i], t[j][i + 1])
    return t[0][0]
"""
TWO_ROWS = """
def longest(a, b):
    old, new = [0] * (len(b) + 1), [0] * (len(b) + 1)
    for x in a:
        for j, y in enumerate(b):
            new[j + 1] = old[j] + 1 if x == y else max(new[j], old[j + 1])
        {turn}
    return old[-1]
"""
DICT_OF_STRINGS = """
def lcs(s, t):
    best = defaultdict(str)
    for (i, x), (j, y) in product(enumerate(s), enumerate(t)):
        skip = max(best[i - 1, j], best[i, j - 1], key=len)
        best[i, j] = best[i - 1, j - 1] + x if x == y else skip
    return best[i, j]
"""
RECURSION = """
def longest(a, b):
    {cache}
    def go(i, j):
        if i == len(a) or j == len(b):
            return 0
        return go(i + 1, j + 1) + 1 if a[i] == b[j] else max(go(i + 1, j), go(i, j + 1))
    return go(0, 0)
"""
FIND_LENGTH = """
class Solution:
    def findLength(self, nums1: List[int], nums2: List[int]) -> int:
        text, best, window = "".join(map(chr, nums2)), 0, ""
        for number in nums1:
            window += chr(number)
            if window in text:
                best = len(window)
            else:
                window = window[1:]
        return best
"""
EVERY_PIECE = """
def longest(a, b):
    pieces = [a[i:j] for i in range(len(a) + 1) for j in range(i, len(a) + 1) if a[i:j] in b]
    best = max(pieces, key=len)
    return len(best), best
"""
MASKS = """
LINES = [0o421, 0o124]
for i in range(3):
    LINES += [7 << 3 * i, 0o111 << i]
WINS = [any({test} for mask in LINES) for bits in range(512)]

def has_won(bits):
    if WINS[bits]:
        return 1

print(has_won(int(input())), LINES)
"""

FILLED_BY_A_CALL = """
def holds(bits, mask):
    return bits & mask == mask

def fill():
    global LINES
    LINES = [7, 56, 448, 73, 146, 292, 273, 84]

def has_won(bits):
    has_won.calls += 1
    return any(holds(bits, mask) for mask in LINES)

fill()
has_won.calls = 0
typed = int(input())
print([holds(typed, mask) for mask in LINES])
"""
ONE_AT_A_TIME = """
def rotate(a, k):
    for _ in range(k % len(a)):
        carried = a[-1]
        for i in range(len(a)):
            a[i], carried = carried, a[i]
"""

RIGHT = {
    "markers -1 and 2": (LIFE, MARKERS.format(dying=-1, born=2), True),
    "markers 2 and 3": (LIFE, MARKERS.format(dying=2, born=3), True),
    "deepcopy": (LIFE, SECOND_BOARD.format(copy="copy.deepcopy(board)", inside=INSIDE), False),
    "second board": (LIFE, SECOND_BOARD.format(copy="[r[:] for r in board]", inside=INSIDE), False),
    "changed cells, helper first": (LIFE, CHANGED_CELLS, False),
    "a set of cells, as tuples of bools": (INFINITE, OPEN_BOARD, None),
    "three reversals": (VECTOR, REVERSALS, True),
    "methods with no class": (VECTOR, REVERSALS.replace("class Solution:", ""), True),
    "fenced, with CRLF": (VECTOR, f"```python{REVERSALS}```".replace("\n", "\r\n"), True),
    "one place at a time": (VECTOR, ONE_AT_A_TIME, True),
    "slices": (VECTOR, "def rotate(a, k):\n k %= len(a)\n a[:] = a[-k:] + a[:-k]", False),
    "del and extend": (
        VECTOR,
        "def f(a, k):\n n = -k % len(a)\n a.extend(a[:n])\n del a[:n]",
        False,
    ),
    "a script that inserts and pops": (VECTOR, SCRIPT, True),
    "reverse each row": (
        MATRIX,
        TRANSPOSE.format(before="", after="for r in m: r.reverse()"),
        True,
    ),
    "reverse the rows": (MATRIX, TRANSPOSE.format(before="m.reverse()", after=""), True),
    "four-way swaps": (MATRIX, FOUR_WAY, True),
    "zip": (MATRIX, "def rotate(matrix):\n    matrix[:] = zip(*matrix[::-1])", False),
    "forwards": (SUBSEQUENCE, table(), None),
    "backwards and transposed": (SUBSEQUENCE, BACKWARDS_TRANSPOSED, None),
    "two rows": (SUBSEQUENCE, TWO_ROWS.format(turn="old, new = new, old"), None),
    "a dict of strings": (SUBSEQUENCE, DICT_OF_STRINGS, None),
    "lru_cache": (SUBSEQUENCE, RECURSION.format(cache="@lru_cache(None)"), None),
    "runs in a table": (SUBSTRING, table(mismatch="0", answer="max(map(max, dp))"), None),
    "findLength, on numbers": (SUBSTRING, FIND_LENGTH, None),
    "the length and the text": (SUBSTRING, EVERY_PIECE, None),
    "globals set by a call": (TICTACTOE, FILLED_BY_A_CALL, None),
    "a table made at the top": (TICTACTOE, MASKS.format(test="bits & mask == mask"), None),
}
