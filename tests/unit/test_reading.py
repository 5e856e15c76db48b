import pytest

from webapp.lessons.reading import read_board, read_integer, read_items, read_matrix, read_text


@pytest.mark.parametrize(
    "typed",
    [
        *["1 2 3", "1,2,3", "1, 2, 3,", "[1, 2, 3]", "{1,2,3}", "1;2;3", "1，2，3", "1\t2\t3\r\n"],
        *["1\r\n2\r\n3\r\n", "\ufeff 1\u00a02  3", "['1', '2', '3']", "array([1, 2, 3])", "1 2, 3"],
        *["[1 2 3]", "(1, 2,3)", "1,\n2,\n3", '"1","2","3"', "1,2 , 3", "1,2, 3"],
        *["nums = [1, 2, 3]", "[1, 2, 3];", "int[] a = {1,2,3};", "a = np.array([1, 2, 3])"],
    ],
)
def test_items_as_people_type_them(typed):
    assert read_items(typed) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("", []),
        ("[]", []),
        ("New York\tSan José", ["New York", "San José"]),
        ('"a, b", c', ["a, b", "c"]),
        ("it's o'clock", ["it's", "o'clock"]),
        ("1.5;2.5", ["1.5", "2.5"]),
    ],
)
def test_items_that_are_not_plain(typed, items):
    assert read_items(typed) == items


@pytest.mark.parametrize(
    "typed",
    [
        *["[[1,2],[3,4]]", "1 2; 3 4", "1 2\n3 4", "1\t2\r\n3\t4\r\n", "1,2\n\n3,4", "1;2\n3;4"],
        *["[[1 2]\n [3 4]]", "array([[1, 2],\n       [3, 4]], dtype=int32)", "[1 2; 3 4]"],
        *["12 / 34", "{{1,2},{3,4}}", "1,2;3,4", "1, 2;\n3, 4;", "1 2\r3 4"],
        *["m = [[1,2],[3,4]]", "int m[2][2] = {{1,2},{3,4}};"],
    ],
)
def test_rows_as_people_type_them(typed):
    assert read_matrix(typed) == [["1", "2"], ["3", "4"]]


@pytest.mark.parametrize(
    "typed",
    [
        *["010/001/111", ".O.\n..O\nOOO", ".*.\r\n..*\r\n***\r\n", ".#./..#/###"],
        *["010 / 001 / 111", "010 001 111", "010,001,111", ".1./0.1/111"],
        *["[[0,1,0],[0,0,1],[1,1,1]]", "0 1 0; 0 0 1; 1 1 1", ". O .\n. . O\nO O O"],
        *["[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]", "0\t1\t0\n\n0\t0\t1\n1\t1\t1"],
    ],
)
def test_boards_as_people_type_them(typed):
    assert read_board(typed) == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


@pytest.mark.parametrize(("typed", "k"), [(" 2 ", 2), ("+2", 2), ("−1", -1), ("２", 2)])
def test_numbers_as_people_type_them(typed, k):
    assert read_integer(typed) == k


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_items, "1,5;2,5", "one number or two"),
        (read_items, "1,5\n2,5", "one number or two"),
        (read_items, "1,,3", "empty"),
        (read_items, "[[1,2],[3,4]]", "flat list"),
        (read_integer, "1.5", "whole number"),
        (read_integer, "", "whole number"),
        (read_matrix, "1 2 3; 4 5 6", "not square"),
        (read_matrix, "1 2; 3", "Row 2 has 1"),
        (read_matrix, "1,5;2,5\n3,5;4,5", "one number or two"),
        (read_matrix, " ", "at least one row"),
        (read_board, "01/1", "equal length"),
        (read_board, "01/21", "Row 2 has “2”"),
    ],
)
def test_a_refusal_names_its_cause(read, typed, cause):
    with pytest.raises(ValueError, match=cause):
        read(typed)


@pytest.mark.parametrize(
    ("read", "sized", "limit"),
    [
        (read_text, lambda n: "👩‍🍳" * n, 100),
        (read_items, lambda n: "x " * n, 200),
        (read_items, lambda n: "é" * n, 20),
        (read_matrix, lambda n: ("x " * n + "\n") * n, 20),
        (read_board, lambda n: ("1" * n + "/") * n, 30),
    ],
)
def test_each_limit_from_both_sides(read, sized, limit):
    assert read(sized(limit))
    with pytest.raises(ValueError, match=str(limit)):
        read(sized(limit + 1))
