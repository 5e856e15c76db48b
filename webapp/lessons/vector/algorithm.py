"""Three ways to rotate a list right by k places, in place."""

from math import gcd

Item = str | float


def rotate_by_buffer(items: list[Item], k: int) -> list[Item]:
    n = len(items)
    dst = 0
    src = head = -k % max(n, 1)  # where the last k items start
    while dst != src:
        items[dst], items[src] = items[src], items[dst]  # step: swap
        dst += 1
        src += 1
        if src == n:
            src = head  # go round the buffer again
        elif dst == head:
            head = src  # the buffer shrinks
    return items  # step: done


def rotate_by_reversal(items: list[Item], k: int) -> list[Item]:
    n = len(items)
    k %= max(n, 1)
    parts = [(0, n), (0, k), (k, n)] if k else []
    for start, stop in parts:
        i, j = start, stop - 1
        while i < j:
            items[i], items[j] = items[j], items[i]  # step: swap
            i += 1
            j -= 1
    return items  # step: done


def rotate_by_juggling(items: list[Item], k: int) -> list[Item]:
    n = len(items)
    if n == 0 or k % n == 0:
        return items  # step: done
    for start in range(gcd(n, k)):
        gap = start
        spare = items[gap]  # step: lift
        while (src := (gap - k) % n) != start:
            items[gap] = items[src]  # step: move
            gap = src
        items[gap] = spare  # step: drop
    return items  # step: done
