"""Classic patterns of Conway's Life, ready to stamp on the board."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Classic:
    name: str
    kind: str
    rle: str
    description: str


# Each kind's patterns, as name, RLE and one sentence.
_BY_KIND = {
    "still life": [
        ("Block", "2o$2o!", "Each of its four cells has three neighbours, so nothing changes."),
        (
            "Beehive",
            "b2o$o2bo$b2o!",
            "After the block, the still life that soups leave most often.",
        ),
        ("Loaf", "b2o$o2bo$bobo$2bo!", "Seven cells, each with exactly two neighbours."),
        ("Boat", "2o$obo$bo!", "The only still life with five cells."),
        ("Tub", "bo$obo$bo!", "Its centre has four neighbours, one too many to be born."),
        ("Eater", "2o$obo$2bo$2b2o!", "It swallows a well-aimed glider and then mends itself."),
    ],
    "oscillator": [
        ("Blinker", "3o!", "The smallest oscillator: a row, then a column, with period 2."),
        ("Toad", "b3o$3o!", "Two rows that puff apart and close again, with period 2."),
        ("Beacon", "2o$2o$2b2o$2b2o!", "The touching corners of two blocks flash with period 2."),
        (
            "Pulsar",
            "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$"
            "o4bobo4bo2$2b3o3b3o!",
            "Four mirrored quarters keep each other beating with period 3.",
        ),
        (
            "Figure eight",
            "3o$3o$3o$3b3o$3b3o$3b3o!",
            "Two squares that stir each other, fittingly with period 8.",
        ),
        (
            "Kok's galaxy",
            "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
            "Four arms that seem to spin, with period 8.",
        ),
        (
            "Pentadecathlon",
            "2bo4bo$2ob4ob2o$2bo4bo!",
            "A plain row of ten cells grows into this cycle of period 15.",
        ),
        (
            "Queen bee shuttle",
            "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
            "She flies to and fro with period 30, while two blocks clear away her beehives.",
        ),
    ],
    "spaceship": [
        ("Glider", "bo$2bo$3o!", "The smallest spaceship crawls diagonally, with period 4."),
        (
            "Lightweight spaceship",
            "bo2bo$o$o3bo$4o!",
            "It flies straight at half the speed of light, with period 4.",
        ),
        (
            "Middleweight spaceship",
            "3bo$bo3bo$o$o4bo$5o!",
            "One cell longer than the lightweight, with the same speed and period 4.",
        ),
        (
            "Heavyweight spaceship",
            "3b2o$bo4bo$o$o5bo$6o!",
            "The longest of its family that flies without an escort, with period 4.",
        ),
        (
            "Loafer",
            "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
            "It pushes a loaf ahead of it, one cell in each period 7.",
        ),
        (
            "Copperhead",
            "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
            "It drags a block behind it, one cell in each period 10.",
        ),
    ],
    "methuselah": [
        ("R-pentomino", "b2o$2o$bo!", "Five cells that take 1,103 generations to settle."),
        ("Diehard", "6bo$2o$bo3b3o!", "Seven cells that vanish altogether after 130 generations."),
        ("Acorn", "bo$3bo$2o2b3o!", "Seven cells that keep sprouting for 5,206 generations."),
        ("Pi-heptomino", "3o$obo$obo!", "A symmetrical bloom that lasts 173 generations."),
    ],
    "gun": [
        (
            "Gosper glider gun",
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
            "10bo5bo7bo$11bo3bo$12b2o!",
            "The first pattern found to grow for ever: a new glider every 30 generations.",
        ),
        (
            "Simkin glider gun",
            "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$"
            "20bo$21b3o$23bo!",
            "Little more than a few blocks, yet it fires a glider every 120 generations.",
        ),
    ],
}

LIBRARY = tuple(
    Classic(name, kind, rle, description)
    for kind, patterns in _BY_KIND.items()
    for name, rle, description in patterns
)
