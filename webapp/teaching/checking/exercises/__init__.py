"""The exercises, by the path of their lesson."""

from webapp.teaching.checking.exercise import Exercise
from webapp.teaching.checking.exercises.lcs import Subsequence, Substring
from webapp.teaching.checking.exercises.life import InfiniteLife, LifeInPlace
from webapp.teaching.checking.exercises.rotation import Matrix, Vector
from webapp.teaching.checking.exercises.tictactoe import WinTest

ALL = LifeInPlace(), InfiniteLife(), Substring(), Subsequence(), Vector(), Matrix(), WinTest()
EXERCISES: dict[str, Exercise] = {exercise.path: exercise for exercise in ALL}
