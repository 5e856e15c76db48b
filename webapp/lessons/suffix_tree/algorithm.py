"""Longest common substring, by a suffix tree of both strings."""

Text = str | tuple[str, ...]
Path = list[str | int]
Node = dict[str | int, tuple[Path, "Node"]]
END_A, END_B = 1, 2  # numbers, so no character can equal them


def common_substrings(a: Text, b: Text) -> tuple[int, list[str]]:
    root: Node = {}
    for text, end in (a, END_A), (b, END_B):
        for start in range(len(text)):
            insert(root, [*text[start:], end])
    shared: list[Path] = []
    ends_below(root, [], shared)
    best = max(map(len, shared), default=0)
    deepest = [path for path in shared if 0 < best <= len(path)]
    return best, sorted("".join(map(str, p)) for p in deepest)  # step: answer


def insert(node: Node, suffix: Path) -> None:
    depth = 0
    while suffix[depth] in node:
        label, child = node[suffix[depth]]
        n = 1
        while n < len(label) and label[n] == suffix[depth + n]:
            n += 1
        if n < len(label):
            child = {label[n]: (label[n:], child)}
            node[label[0]] = (label[:n], child)  # step: split
        node, depth = child, depth + n
    node[suffix[depth]] = (suffix[depth:], {})  # step: leaf


def ends_below(node: Node, path: Path, shared: list[Path]) -> set[object]:
    ends: set[object] = set()
    for label, child in node.values():
        if child:
            ends |= ends_below(child, path + label, shared)
        else:
            ends.add(label[-1])
    if END_A in ends and END_B in ends:  # step: visit
        shared.append(path)
    return ends
