"""The programs that Your code offers, each with what it reads by input()."""

EDIT_DISTANCE = """\
a, b = input(), input()

# cost[i][j] is the fewest edits that turn a[:i] into b[:j].
cost = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
for i in range(len(a) + 1):
    for j in range(len(b) + 1):
        if i == 0 or j == 0:
            cost[i][j] = i + j
        elif a[i - 1] == b[j - 1]:
            cost[i][j] = cost[i - 1][j - 1]
        else:
            cost[i][j] = 1 + min(
                cost[i - 1][j - 1],  # replace
                cost[i - 1][j],  # delete
                cost[i][j - 1],  # insert
            )

print(cost[len(a)][len(b)], "edits")
"""

KNAPSACK = """\
weights = [2, 3, 4, 1]
values = [3, 5, 6, 2]
limit = 6

# best[n][room] is the most value from the first n items.
best = [[0] * (limit + 1) for _ in range(len(weights) + 1)]
for n in range(1, len(weights) + 1):
    for room in range(limit + 1):
        most = best[n - 1][room]
        left = room - weights[n - 1]
        if left >= 0:
            most = max(most, best[n - 1][left] + values[n - 1])
        best[n][room] = most

print("The best load is worth", best[len(weights)][limit])
"""

SELECTION_SORT = """\
items = [int(word) for word in input().split()]

for start in range(len(items) - 1):
    least = start
    for i in range(start + 1, len(items)):
        if items[i] < items[least]:
            least = i
    items[start], items[least] = items[least], items[start]

print(items)
"""

FIBONACCI = """\
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


print(fib(int(input())))
"""

EXAMPLES = {
    "Edit distance": (EDIT_DISTANCE, "bread\nboard"),
    "Knapsack": (KNAPSACK, ""),
    "Selection sort": (SELECTION_SORT, "5 2 8 1 9 3 7"),
    "Fibonacci": (FIBONACCI, "5"),
}
