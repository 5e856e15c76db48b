"""Every lesson. Routes, tabs, JSON, the teaching modes and many tests come from this list."""

from typing import Any

from webapp.lessons.lesson import Lesson
from webapp.lessons.life_in_place import LifeInPlace
from webapp.lessons.life_infinite import LifeInfinite
from webapp.lessons.matrix import MatrixRotation
from webapp.lessons.subsequence import Subsequence
from webapp.lessons.substring import Substring
from webapp.lessons.suffix_tree import SuffixTree
from webapp.lessons.tictactoe import TicTacToe
from webapp.lessons.vector import VectorRotation

LESSONS: tuple[Lesson[Any], ...] = (
    LifeInPlace(),
    LifeInfinite(),
    Substring(),
    Subsequence(),
    SuffixTree(),
    VectorRotation(),
    MatrixRotation(),
    TicTacToe(),
)
