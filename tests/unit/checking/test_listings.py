import pytest

from webapp.lessons.registry import LESSONS
from webapp.teaching.checking.check import check
from webapp.teaching.checking.exercises import EXERCISES
from webapp.teaching.checking.listings import CHECKED_PATHS, listings_of

CHECKED = [lesson for lesson in LESSONS if lesson.path in CHECKED_PATHS]
METHODS = [method for lesson in CHECKED for method in lesson.methods.values()]
[ANTICLOCKWISE] = [method for method in METHODS if method.method == "anticlockwise"]
METHODS.remove(ANTICLOCKWISE)
MISTAKES = [(lesson, mistake) for lesson in CHECKED for mistake in lesson.mistakes]


def test_every_exercise_has_a_lesson_and_every_mistake_can_be_checked():
    assert EXERCISES.keys() <= {lesson.path for lesson in CHECKED}
    assert all(lesson in CHECKED for lesson in LESSONS if lesson.mistakes)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.__name__)
def test_a_lessons_listing_is_right(method):
    verdict = check(method.path, method(next(iter(method.examples.values()))).listing.source)
    is_exponential, copies = method.method == "recursion", "two_boards" in method.algorithm.__name__
    assert verdict.verdict == ("too_slow" if is_exponential else "right"), verdict.message
    is_measured = method.path.startswith(("/rotate", "/life/in-"))
    assert verdict.in_place is (not copies if is_measured else None)


@pytest.mark.parametrize(("lesson", "mistake"), MISTAKES, ids=[each.name for _, each in MISTAKES])
def test_a_classic_mistake_fails_on_an_input_that_breaks_it_in_the_lesson_too(lesson, mistake):
    method = lesson.methods[mistake.opening.get("method", lesson.method)]
    verdict = check(lesson.path, method(mistake.opening, mistake.edits).listing.source)
    assert verdict.verdict in ("wrong", "error"), verdict.message
    typed = mistake.opening | verdict.input
    assert method(typed, mistake.edits).returned != method(typed).returned


def test_a_listing_may_break_ties_another_way():
    source = listings_of("/lcs/subsequence")[0].starter
    assert source.count(" >= ") == 1
    assert check("/lcs/subsequence", source.replace(" >= ", " > ")).verdict == "right"


def test_a_listing_used_as_a_helper_leaves_the_exercise_to_be_judged():
    source = listings_of("/life/infinite")[0].starter
    call = "evolve(board, conway, 2, pad_grid, map_grid, trim_grid)"
    code = f"{source}\ndef next_generation(board):\n    return {call}[0]"
    assert check("/life/infinite", code).verdict == "wrong"


def test_a_listing_that_solves_another_problem_is_wrong():
    verdict = check("/rotate/matrix", ANTICLOCKWISE({"rows": "1 2; 3 4"}).listing.source)
    assert (verdict.verdict, verdict.mistake) == ("wrong", "anticlockwise")
