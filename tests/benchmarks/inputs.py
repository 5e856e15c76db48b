"""Random inputs of a given size, new on every run so that nothing is tuned to them."""

import random
from urllib.parse import urlencode

import numpy as np

from webapp.lessons import reading
from webapp.lessons.diff.reading import MAX_PIECES
from webapp.lessons.life_infinite.common import MAX_GENERATIONS
from webapp.life.formats import write_rle
from webapp.life.limits import MAX_LESSON_SIDE
from webapp.life.pattern import Pattern

from . import golly


def strings(size):
    return {name: "".join(random.choices("ACGT", k=size)) for name in "ab"}


def tied_strings(size):
    """Each swapped pair doubles the number of longest subsequences."""
    letters = [chr(0x4E00 + n) for n in random.sample(range(9000), size)]
    return {"a": "".join(letters), "b": "".join(letters[n ^ 1] for n in range(size))}


def code(size):
    """A program, and the same with a fifth of its lines rewritten."""

    def line():
        return f"    total += weights[{random.randrange(99)}] * values[{random.randrange(99)}]"

    old = [line() for _ in range(size)]
    new = [line() if random.random() < 0.2 else each for each in old]
    return {"a": "\n".join(old), "b": "\n".join(new)}


def vector(size):
    items = " ".join(map(str, random.sample(range(1000), size)))
    return {"items": items, "k": random.randrange(1, size)}


def matrix(size):
    rows = (" ".join(map(str, random.sample(range(100), size))) for _ in range(size))
    return {"rows": ";".join(rows)}


def board(size):
    return {"board": "/".join("".join(random.choices("001", k=size)) for _ in range(size))}


def infinite_board(size):
    return board(size) | {"generations": max(1, MAX_GENERATIONS * size // MAX_LESSON_SIDE)}


def game(size):
    """Four moves cannot end a game, and the computer replies to the longer one."""
    moves = ",".join(map(str, random.sample(range(9), size)))
    return {"moves": moves, "computer": "x", "hints": 1, "game": random.randrange(10**6)}


def late_game(free):
    """No game ends before its fifth move, so any four or five are legal."""
    return {"moves": ",".join(map(str, random.sample(range(9), 9 - free)))}


# Each view's path, the maker of its input, and the sizes of a small input and of the largest.
VIEWS = {
    "substring": ("/lcs/substring?", strings, 6, reading.MAX_TEXT),
    "subsequence": ("/lcs/subsequence?", strings, 6, reading.MAX_TEXT),
    "subsequence, 2^50 ties": ("/lcs/subsequence?", tied_strings, 6, reading.MAX_TEXT),
    "recursion": ("/lcs/subsequence?method=recursion&", strings, 4, reading.MAX_TEXT),
    "memoised": ("/lcs/subsequence?method=memo&", strings, 6, reading.MAX_TEXT),
    "two rows": ("/lcs/subsequence?method=two-rows&", strings, 6, reading.MAX_TEXT),
    "subsequence, compared": ("/lcs/subsequence?compare=1&", strings, 6, reading.MAX_TEXT),
    "diff": ("/lcs/diff?", code, 6, MAX_PIECES),
    "suffix tree": ("/lcs/suffix-tree?", strings, 6, reading.MAX_TEXT),
    "buffer swap": ("/rotate/vector?", vector, 6, reading.MAX_ITEMS),
    "reversals": ("/rotate/vector?method=reversal&", vector, 6, reading.MAX_ITEMS),
    "juggling": ("/rotate/vector?method=juggling&", vector, 6, reading.MAX_ITEMS),
    "vector, compared": ("/rotate/vector?compare=1&", vector, 6, reading.MAX_ITEMS),
    "four-cycles": ("/rotate/matrix?", matrix, 3, reading.MAX_MATRIX_SIDE),
    "two flips": ("/rotate/matrix?method=flips&", matrix, 3, reading.MAX_MATRIX_SIDE),
    "matrix, compared": ("/rotate/matrix?compare=1&", matrix, 3, reading.MAX_MATRIX_SIDE),
    "Life in place": ("/life/in-place?", board, 4, MAX_LESSON_SIDE),
    "Life, two boards": ("/life/in-place?method=two-boards&", board, 4, MAX_LESSON_SIDE),
    "Life, compared": ("/life/in-place?compare=1&", board, 4, MAX_LESSON_SIDE),
    "infinite Life": ("/life/infinite?", infinite_board, 4, MAX_LESSON_SIDE),
    "infinite Life, a set": ("/life/infinite?method=set&", infinite_board, 4, MAX_LESSON_SIDE),
    "tic-tac-toe": ("/tictactoe?", game, 0, 4),
    "minimax": ("/tictactoe/search?", late_game, 4, 5),
    "alpha-beta": ("/tictactoe/search?method=alpha-beta&", late_game, 4, 5),
}


def address(view, size):
    path, make, _, limit = VIEWS[view]
    return path + urlencode(make(min(size, limit)))


def soup(side):
    """The RLE of a square that is half full."""
    return write_rle(Pattern(golly.soup(side, np.random.default_rng())))
