import csv
import io
import json
from random import Random

import numpy as np
import pytest

from webapp.lessons.reading import (
    MAX_TYPED,
    characters,
    named_strings,
    named_values,
    read_board,
    read_integer,
    read_items,
    read_matrix,
    read_text,
    splits_into_characters,
    unquoted,
)

DIAGONAL = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
TWO_BLOCKS = [[1, 1], [1, 1], [0, 0], [1, 1], [1, 1]]


@pytest.mark.parametrize(
    "typed",
    [
        *["1 2 3", "1,2,3", "1, 2, 3,", "[1, 2, 3]", "{1,2,3}", "1;2;3", "1，2，3", "1\t2\t3\r\n"],
        *["1\r\n2\r\n3\r\n", "\ufeff 1\u00a02  3", "['1', '2', '3']", "array([1, 2, 3])", "1 2, 3"],
        *["[1 2 3]", "(1, 2,3)", "1,\n2,\n3", '"1","2","3"', "1,2 , 3", "1,2, 3"],
        *["nums = [1, 2, 3]", "[1, 2, 3];", "int[] a = {1,2,3};", "a = np.array([1, 2, 3])"],
        *["Arrays.asList(1, 2, 3)", "new int[]{1,2,3}", ">>> [1, 2, 3]", "```py\n[1, 2, 3]\n```"],
        *["`1 2 3`", "Try this:\n```\n1 2 3\n```\nThen turn it.", "array([1, 2,\n       3])"],
        *["var a = new ArrayList<>(List.of(1, 2, 3));", "int[] a = new int[] {1, 2, 3};"],
        *["vector<int> v{1, 2, 3};", "a := []int{1, 2, 3}", "let a = vec![1, 2, 3];", "c(1, 2, 3)"],
        *["Out[4]: array([1, 2, 3], dtype=int8)", ">>> a\n[1, 2, 3]", ">>> [1,\n... 2, 3]"],
        *["nums = [1,2,3], k = 1", "Input: k = 1, nums = [1,2,3]", "a = [1, 2, 3]  # items"],
        *["a = [1, 2, 3]\nrotate(a, 2)", "[\n\t1,\n\t2,\n\t3,\n]", "1,\t2,\t3", "\t1\t2\t3\t"],
        *["1 2 3\t", "1,2,3,,,,", "a: list[int] = [1, 2, 3]", '{"nums": [1, 2, 3]}'],
        *["Arrays.asList(1, 2, 3).toArray()", "np.array([1,2,3]).tolist()", "rotate(2, [1,2,3])"],
        *["print(rotate([1,2,3], 2))", "List.of(1, 2, 3).stream().collect(Collectors.toList());"],
        *["Collections.rotate(Arrays.asList(1, 2, 3), 2);", "List.of(1,2,3).toArray(new Long[0])"],
        *["new Solution().rotate(new int[]{1,2,3}, 2);", "rotate([]int{1, 2, 3}, len(a))"],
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
        ("1 000\t2 000", ["1 000", "2 000"]),
        ("1,5\t2,5", ["1,5", "2,5"]),
        ('Smith, J\t"say ""hi"""', ["Smith, J", 'say "hi"']),
        ("[ True False\n  True]", ["True", "False", "True"]),
        ("[1.e+00 2.e+00\n    nan]", ["1.e+00", "2.e+00", "nan"]),
        ("['a]', '(b', '']", ["a]", "(b", ""]),
        ("O(1), O(n), O(n log n)", ["O(1)", "O(n)", "O(n log n)"]),
        ('"a\nb",c', ["a\nb", "c"]),
        ("O(n)", ["O(n)"]),
        ("x=1, Output: 3", ["x=1", "Output: 3"]),
        ("Input: Output:", ["Input:", "Output:"]),
        ("a(old copy).txt, b.txt", ["a(old copy).txt", "b.txt"]),
        ("<b> a[0]", ["<b>", "a[0]"]),
        ("a[0] a[1]", ["a[0]", "a[1]"]),
        ("Oslo, Paris (FR)", ["Oslo", "Paris (FR)"]),
        ("(1)\t(2)", ["(1)", "(2)"]),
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
        *["int[][] m = new int[][]{{1,2},{3,4}};", "int[,] m = {{1,2},{3,4}};", "[1\t2]\n[3\t4]"],
        *["List.of(List.of(1, 2), List.of(3, 4))", "[\n\t[1, 2],\n\t[3, 4],\n]", "\t1 2\n\t3 4"],
        *["```\n1 2\n3 4\n```", "\t\t\n\t1\t2\n\t3\t4\n\t\t", "1,2,,\n3,4,,\n,,,", "1 2;\n3 4"],
        *["// a square\n[[1, 2], [3, 4]]", "sep=;\r\n1;2\r\n3;4", "1 2 / 3 4;", "1\t2\n\t\n3\t4"],
        *["Input: matrix = [[1,2],[3,4]]", "[[1\n  2]\n [3\n  4]]"],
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
        *["\t1\t\n\t\t1\n1\t1\t1", ",1,\n,,1\n1,1,1", " #\n  #\n###", "```\n # \n  #\n###\n```"],
        *["0,1,0,\n0,0,1,\n1,1,1,", "\t010\n\t001\n\t111", "0\t1\t\n\t0\t1\n1\t1\t1"],
    ],
)
def test_boards_as_people_type_them(typed):
    assert read_board(typed) == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("1,000\t2,000\n3,000\t4,000", [["1,000", "2,000"], ["3,000", "4,000"]]),
        ('Smith, J\t"Lee, K"\nNg; A\tO/B', [["Smith, J", "Lee, K"], ["Ng; A", "O/B"]]),
        ('"Smith, J",b\nc,d', [["Smith, J", "b"], ["c", "d"]]),
        ("(0,0)\t(0,1)\n(1,0)\t(1,1)", [["(0,0)", "(0,1)"], ["(1,0)", "(1,1)"]]),
        ("1/2 1/3; 1/4 1/5", [["1/2", "1/3"], ["1/4", "1/5"]]),
        ("🇳🇴🇸🇪/🇫🇮🇩🇰", [["🇳🇴", "🇸🇪"], ["🇫🇮", "🇩🇰"]]),
    ],
)
def test_rows_that_are_not_plain(typed, rows):
    assert read_matrix(typed) == rows


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("\t1\t1\n1\t1\t", [[0, 1, 1], [1, 1, 0]]),
        ("1,,\n,1,\n,,1", DIAGONAL),
        ("1;;\n;1;\n;;1", DIAGONAL),
        ("1\t\t\n\t1\t\n\t\t1", DIAGONAL),
        ("1\n\t1\n\t\t1", DIAGONAL),
        ("#\n #\n  #", DIAGONAL),
        ("#  \r\n # \r\n  #\r\n", DIAGONAL),
        ("# #\n\n# #", [[1, 0, 1], [0, 0, 0], [1, 0, 1]]),
        ("#  #\n#  #", [[1, 0, 0, 1], [1, 0, 0, 1]]),
        ("\t\t\n1\t1\t1\n\t\t", [[0, 0, 0], [1, 1, 1], [0, 0, 0]]),
        ("0,1\n,\n1,0", [[0, 1], [0, 0], [1, 0]]),
        ("\t.  #\n\t#  .", [[0, 1], [1, 0]]),
        ("０１/１０", [[0, 1], [1, 0]]),
        ("1 1\n1 1", [[1, 1], [1, 1]]),
        ("##\n##\n\n##\n##", TWO_BLOCKS),
        ("\r\n##\r\n##\r\n\r\n##\r\n##\r\n\r\n", TWO_BLOCKS),
        ("##\r\r\n##\r\r\n\r\r\n##\r\r\n##", TWO_BLOCKS),
        ("11/11//11/11", TWO_BLOCKS),
        *[("1 1\n1 1\n\n1 1\n1 1".replace(" ", mark), TWO_BLOCKS) for mark in " ,;\t"],
        ("1\n\n1", [[1], [0], [1]]),
        ("1\r\n\r\n\r\n1\r\n", [[1], [0], [0], [1]]),
        ("1\t\n\n\t1", [[1, 0], [0, 0], [0, 1]]),
        ("1,\n,\n,1\n,\n1,", [[1, 0], [0, 0], [0, 1], [0, 0], [1, 0]]),
        ("10\n\n01\n\n11", [[1, 0], [0, 1], [1, 1]]),
        ("#.\n\n.#", [[1, 0], [0, 1]]),
        ("[[1,1],\n\n[1,1]]", [[1, 1], [1, 1]]),
        ("1, 1;\n1, 1;", [[1, 1], [1, 1]]),
        ("[[1,1,],[1,1,]]", [[1, 1], [1, 1]]),
    ],
)
def test_a_blank_cell_is_dead(typed, board):
    assert read_board(typed) == board


@pytest.mark.parametrize(
    ("typed", "splits"),
    [("100\n200\n300", True), ("12/34", True), ("1 2; 3 4", False), ("7", False), ("1,5;2", False)],
)
def test_whether_each_character_was_taken_as_an_item(typed, splits):
    assert splits_into_characters(typed) is splits


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("nums = [4,5,6], k = 1", {"nums": "[4,5,6]", "k": "1"}),
        ('Input: text1 = "cat", text2 = "dog"', {"text1": "cat", "text2": "dog"}),
        ("nums =\r\n[[1, 2], [3]]\r\nk =\r\n-1\r\n", {"nums": "[[1, 2], [3]]", "k": "-1"}),
        ("a = “x, b = y”; b = ''", {"a": "x, b = y", "b": ""}),
        ('a = np.array(["]", "b"]) k=2', {"a": 'np.array(["]", "b"])', "k": "2"}),
        ('a = "say \\"hi\\""', {"a": 'say "hi"'}),
        *[(other, {}) for other in ["", "cat", "a =", "a = 1 2", "a == b", "a = [1", "a=1, a=2"]],
    ],
)
def test_named_values(typed, values):
    assert list(named_values(typed).items()) == list(values.items())


@pytest.mark.parametrize(
    ("typed", "inside"),
    [
        *[('"cat"', "cat"), (" 'a b' ", "a b"), ("“it’s”", "it’s"), ("‘cat’", "cat"), ('""', "")],
        *[("cat", None), ('"', None), ('"a" and "b"', None), ("\"cat'", None)],
    ],
)
def test_unquoted(typed, inside):
    assert unquoted(typed) == inside


@pytest.mark.parametrize(
    "typed",
    [
        *['String a = "ab", b = "cd";', 'const a = "ab"; const b = "cd"', 'a := "ab" b := "cd"'],
        *['std::string a = "ab";\nstd::string b = "cd";', 'char a[] = "ab", *b = "cd";'],
        *['a: str = "ab"\nb: str = "cd"', 'int n = 2; final String a = "ab", b = "cd";'],
    ],
)
def test_strings_declared_in_code(typed):
    assert named_strings(typed) == ["ab", "cd"]


@pytest.mark.parametrize("typed", ['a += "b"', 'a <= "b"', 'a == "b"', "x = 1;", 'a = "b" + c'])
def test_other_code_declares_no_strings(typed):
    assert named_strings(typed) == []


def test_bare_items_are_not_taken_for_a_type():
    assert named_values("nums = a b c k = 2") == {}
    assert named_values("int[] nums = {4,5}; int k = 1;") == {"nums": "{4,5}", "k": "1"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " ", ""])
@pytest.mark.parametrize(
    "form",
    [
        "Input: {}\nOutput: [[3,1],[4,2]]",
        'Example 1:\n\nInput: {}\nOutput: 3\nExplanation: it is "ace", so x = [7,1]',
        "**Input:** {}\n**Output:** [3,1]",
        "{}\nOutput: [3,1]",
    ],
)
def test_a_worked_example_gives_its_input(form, line_end):
    example = form.replace("\n", line_end).format
    assert read_matrix(example("matrix = [[1,2],[3,4]]")) == [["1", "2"], ["3", "4"]]
    assert read_board(example("board = [[1,1],[1,0]]")) == [[1, 1], [1, 0]]
    assert read_items(example("nums = [1,2], k = 3")) == ["1", "2"]
    assert named_values(example("nums = [1,2], k = 3")) == {"nums": "[1,2]", "k": "3"}
    assert named_strings(example('text1 = "Output: a", text2 = "b" ')) == ["Output: a", "b"]


def test_text_keeps_its_quotes():
    assert read_text('"a"') == ['"', "a", '"']


def test_a_character_is_what_a_reader_sees():
    assert characters("e\u0301👩‍🍳🇳🇴🇸🇪🇫🇮") == ["é", "👩‍🍳", "🇳🇴", "🇸🇪", "🇫🇮"]


@pytest.mark.parametrize(("typed", "k"), [(" 2 ", 2), ("+2", 2), ("−1", -1), ("２", 2)])
def test_numbers_as_people_type_them(typed, k):
    assert read_integer(typed) == k


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_items, "1,5;2,5", "one number or two"),
        (read_items, "1,5\n2,5", "one number or two"),
        (read_items, "1,,3", "Item 2 is blank"),
        (read_items, "1\t\t3", "Item 2 is blank"),
        (read_items, "a = [1,2], b = [3,4]", "flat list"),
        (read_items, "1 2 [3, 4] 5", "flat list"),
        (read_items, "[1,2].concat([3,4])", "flat list"),
        (read_items, "assert f([1,2], 1) == [2,1]", "flat list"),
        (read_items, "merge([1,2], [3,4])", "flat list"),
        (read_items, "np.arange(6).reshape(2, 3)", "comma inside brackets"),
        (read_items, "List.of(Math.max(1, 2), 3, 4)", "comma inside brackets"),
        (read_board, " #\n\n  #\n\n###", "double-spaced"),
        (read_board, "##\r\n\r\n##\r\n\r\n", "double-spaced"),
        (read_board, "1 1\n\n1 1", "double-spaced"),
        (read_board, "#\n#" + "\n" * 29 + "#", "at most 30 rows"),
        (read_items, "[1, 2, 3", "never closes"),
        (read_items, '"a\tb', "quote"),
        (read_matrix, "1\t2\t\n\t3\t4", "2×3 with its blank cells, not square"),
        (read_matrix, "1\t2\n\t4", "row 2, item 1 is blank"),
        (read_matrix, "1,\n3,4", "row 1, item 2 is blank"),
        (read_matrix, "1\n" * 1000, "at most 20 rows"),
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
        (read_text, lambda n: "a" + "\u0301" * n, 30),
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


@pytest.mark.parametrize("read", [read_text, read_integer, read_items, read_matrix, read_board])
@pytest.mark.parametrize(
    "typed",
    ["array(" + ",dtype=" * 15_000, "a" + "\u0301" * 40_000, "1".ljust(MAX_TYPED + 1, ",")],
    ids=["dtype", "marks", "commas"],
)
def test_raw_length_is_bounded(read, typed):
    with pytest.raises(ValueError, match="at most 12,000 characters"):
        read(typed)


def test_the_raw_limit_leaves_room_for_the_largest_matrix():
    rows = [["x" * 20] * 20] * 20
    assert read_matrix(json.dumps(rows).ljust(MAX_TYPED)) == rows


def as_csv(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def joined(rows, between_cells, between_rows):
    return between_rows.join(between_cells.join(map(str, row)) for row in rows)


def as_code(data):
    """Other libraries write these, so that the test does not share the reader's assumptions."""
    array, literal = np.array(data), json.dumps(data, ensure_ascii=False)
    yield from (literal, repr(data), json.dumps(data, ensure_ascii=False, indent="\t"))
    yield from (np.array2string(array, max_line_width=30), np.array_repr(array, max_line_width=30))
    for code in ("x = {}", ">>> {}", "const x = {};", "Input: x = {}, k = 2", "np.array({})"):
        yield code.format(literal)


def as_plain_rows(rows):
    for between_cells in (" ", ",", ", ", "\t"):
        yield joined(rows, between_cells, "\n")
    yield from (joined(rows, " ", "; "), joined(rows, " ", " / "), f"[{joined(rows, ' ', '; ')}]")
    yield "int m[][] = {{" + joined(rows, ", ", "}, {") + "}};"


def check_spellings(read, spellings, expected):
    for text in spellings:
        for pasted in (text, f"\ufeff{text}\n".replace("\n", "\r\n"), f"```text\n{text}\n```"):
            assert read(pasted) == expected, pasted


WORDS = [
    "Mon",
    "é",
    "東京",
    "New York",
    "Smith, J",
    "1,000",
    "a;b",
    "f(x)",
    "[",
    "1/2",
    "it's",
    "k=1",
]


@pytest.mark.parametrize("seed", range(25))
def test_random_items_in_every_form(seed):
    random = Random(seed)
    numbers = random.choices(range(-99, 999), k=random.randint(2, 30))
    marks = (" ", ",", ", ", ";", "，", "\t", "\n", ",\n")
    spellings = [*as_code(numbers), *(joined([numbers], mark, "") for mark in marks)]
    check_spellings(read_items, spellings, [str(number) for number in numbers])
    words = random.choices(WORDS, k=random.randint(2, 30))
    check_spellings(read_items, [*as_code(words), as_csv([words], "\t")], words)


@pytest.mark.parametrize("seed", range(25))
def test_random_matrices_in_every_form(seed):
    random = Random(seed)
    n = random.randint(2, 8)
    numbers = [random.choices(range(-99, 999), k=n) for _ in range(n)]
    spellings = [*as_code(numbers), *as_plain_rows(numbers), as_csv(numbers, ";")]
    check_spellings(read_matrix, spellings, [[str(number) for number in row] for row in numbers])
    words = [random.choices(WORDS, k=n) for _ in range(n)]
    check_spellings(read_matrix, [*as_code(words), as_csv(words, "\t")], words)


@pytest.mark.parametrize("seed", range(25))
def test_random_boards_in_every_form(seed):
    random = Random(seed)
    width = random.randint(4, 12)
    board = [random.choices([0, 1], k=width) for _ in range(random.randint(3, 12))]

    def drawn(dead, live):
        return [[live if cell else dead for cell in row] for row in board]

    spellings = [*as_code(board), *as_plain_rows(board), str(np.array(board, float))]
    spellings += [joined(board, "", "/"), *(as_csv(drawn("", 1), mark) for mark in "\t,;")]
    spellings += [joined(drawn(*marks), "", "\n") for marks in (".O", ".*", ".#", " #", " O")]
    check_spellings(read_board, spellings, board)
