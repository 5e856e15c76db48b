"""Programs to trace: some from the textbooks, and as many generated ones as are wanted."""

TEXTBOOK = {
    "bubble sort": """
items = [5, 2, 9, 1, 5, 6]
for end in range(len(items) - 1, 0, -1):
    for i in range(end):
        if items[i] > items[i + 1]:
            items[i], items[i + 1] = items[i + 1], items[i]
print(items)
""",
    "merge sort": """
def merge_sort(items: list[int]) -> list[int]:
    "Sort by halves."
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    merged: list[int] = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    merged += left + right
    return merged
print(merge_sort([4, 1, 3, 9, 7]), merge_sort.__doc__)
""",
    "knapsack": """
import math
weights, values, room = [1, 3, 4], [15, 20, 30], 4
best = [[0] * (room + 1) for _ in range(4)]
for i in range(1, 4):
    row = best[i]
    for w in range(room + 1):
        take = best[i - 1][w - weights[i - 1]] + values[i - 1] if w >= weights[i - 1] else -math.inf
        row[w] = max(best[i - 1][w], take)
print(f"{best[-1][-1]=}")
""",
    "dijkstra": """
from collections import defaultdict
from heapq import heappop, heappush as push
graph = defaultdict(list)
for a, b, cost in [("a", "b", 4), ("a", "c", 1), ("c", "b", 1), ("b", "d", 2)]:
    graph[a].append((b, cost))
distance, queue = {}, [(0, "a")]
while queue:
    far, node = heappop(queue)
    if distance.setdefault(node, far) == far:
        for other, cost in graph[node]:
            push(queue, (far + cost, other))
print(distance)
""",
    "a class": """
from dataclasses import dataclass
@dataclass
class Node:
    value: int
    rest: "Node | None" = None
class Stack:
    __made = 0
    def __init__(self):
        super().__init__()
        self.top, self.log = None, []
    def add(self, value):
        self.top = Node(value, self.top)
        self.log += [value]
        self.__made += 1
stack = Stack()
for value in 1, 2, 3:
    stack.add(value)
print(stack.top, stack.log)
""",
    "memo, closures and generators": """
from functools import cache
calls = 0
@cache
def fib(n):
    global calls
    calls += 1
    return n if n < 2 else fib(n - 1) + fib(n - 2)
def subsets(items):
    chosen, total = [], 0
    def extend(start):
        nonlocal total
        total += 1
        yield tuple(chosen)
        for i in range(start, len(items)):
            chosen.append(items[i])
            yield from extend(i + 1)
            del chosen[-1]
        return
    return list(extend(0)), total
print(fib(8), calls, subsets("abc"))
""",
    "aliases and escaped methods": """
from collections import Counter, deque
rows = [[0] * 2] * 3
rows[0][1] = 7
grid = [[1, 2], [3, 4]]
list(map(list.reverse, grid))
grid[:] = zip(*grid[::-1])
ring, seen, tally = deque([1, 2, 3]), set(), Counter("abca")
note = seen.add
for _ in range(2):
    ring.rotate(1)
    note(ring[0])
tally["z"] += 2
tally.update("aa")
try:
    rows[5][0] = 1
except IndexError as error:
    print(error)
match grid:
    case [first, *_] if first[0] > 1:
        del tally["b"], note
print(rows, grid, ring, sorted(seen), tally)
""",
}

STATEMENTS = [
    "{flat}[{i}] = {n}",
    "{flat}[{i}] += {flat}[{i}]",
    "{flat}[{i}], {flat}[{i}] = {flat}[{i}], {flat}[{i}]",
    "{flat}[{i}:{i}] = [{n}, {n}]",
    "{flat}[::2] = {flat}[::2][::-1]",
    "{flat}.insert({i}, {flat}.pop())",
    "{flat}.append({n})",
    "{flat}.reverse()",
    "{flat}.sort(key=lambda v: -v)",
    "{flat}.remove({n})",
    "{flat} += [{n}]",
    "del {flat}[{i}]",
    "alias = {flat}",
    "grid[{i}] = {flat}",
    "grid.reverse()",
    "pairs[{n}, {n}] = {flat}[{i}]",
    "pairs.pop(({n}, {n}), None)",
    "bump({flat}, {i})",
    "for x in {flat}[:2]: {flat}[{i}] = x",
]
START = """
def bump(items, index):
    items[index] += 1
items, grid, pairs = [3, 1, 2], [[1, 2, 3], [4, 5, 6]], {}
alias = items
"""


def generated(random):
    def fill(statement):
        choices = {
            "{flat}": ["items", "alias", "grid[0]", "grid[-1]"],
            "{i}": ["0", "1", "2", "-1"],
            "{n}": ["1", "2", "3"],
        }
        for hole, options in choices.items():
            while hole in statement:
                statement = statement.replace(hole, random.choice(options), 1)
        return f"try:\n    {statement}\nexcept (IndexError, ValueError) as e:\n    print(e)\n"

    return (
        START + "".join(map(fill, random.choices(STATEMENTS, k=15))) + "print(items, grid, pairs)"
    )
