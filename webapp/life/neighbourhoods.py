"""3x3 blocks of cells as 9-bit numbers, and the names that rule notations give them."""

Block = int
Shape = tuple[int, str]  # how many live neighbours, and Hensel's letter for how they lie

NW, N, NE, W, CENTRE, E, SW, S, SE = (256, 128, 64, 32, 16, 8, 4, 2, 1)
BLOCKS = range(512)
CLOCKWISE = (N, NE, E, SE, S, SW, W, NW)

# Which neighbours a rule counts, by the letter at its end.
COUNTED = {
    "": sum(CLOCKWISE),
    "V": N + E + S + W,
    "H": sum(CLOCKWISE) - NE - SW,
}

# One example of each shape: its letter, then its live neighbours' places in CLOCKWISE.
_EXAMPLES = (
    "c1 e0 "
    "a01 c13 e02 i04 k03 n15 "
    "a012 c135 e024 i123 j023 k025 n013 q015 r014 y035 "
    "a0123 c1357 e0246 i0134 j0245 k0235 n1235 q0125 r0124 t0345 w1245 y0135 z0145"
)


def _name_shapes() -> dict[Block, Shape]:
    everyone = COUNTED[""]
    shapes = {0: (0, ""), everyone: (8, "")}
    for letter, *places in map(list, _EXAMPLES.split()):
        for turn in (0, 2, 4, 6):
            for mirror in (1, -1):
                ring = sum(CLOCKWISE[(mirror * int(place) + turn) % 8] for place in places)
                shapes[ring] = (len(places), letter)
                if len(places) < 4:
                    shapes[everyone - ring] = (8 - len(places), letter)
    return shapes


_SHAPES = _name_shapes()
LETTERS = [{letter for count, letter in _SHAPES.values() if count == n} for n in range(9)]


def shape_of(block: Block, suffix: str = "") -> Shape:
    """The shape of the neighbours that a rule with this suffix counts."""
    count, letter = _SHAPES[block & COUNTED[suffix]]
    return count, letter
