"""The JSON of each lesson, on values worked out by hand."""

import pytest

from tests.web.pages import fetch, marked, words

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def result(client, path, **query):
    return client.get(f"{path}.json", query_string=query).json["result"]


def test_the_substring_table_and_its_counts(client):
    assert client.get("/lcs/substring.json?a=abc&b=eab").json == {
        "result": {"length": 2, "matches": ["ab"], "table": [[0, 0, 0], [1, 0, 0], [0, 2, 0]]},
        "steps": 10,
        "counts": {"comparisons": 9, "reads": 1, "writes": 9},
    }


@pytest.mark.parametrize("path", ["/lcs/substring", "/lcs/suffix-tree"])
@pytest.mark.parametrize(
    ("a", "b", "length", "matches"),
    [
        ("👨‍🍳", "👩‍🍳", 0, []),
        ("caf\u00e9", "cafe\u0301", 4, ["caf\u00e9"]),
        ("𐌵𐌵**ABC", "𐌵𐌵--ABC", 3, ["ABC"]),
        ("東京都", "京都府", 2, ["京都"]),
        ("<b>&", '<b>"', 3, ["<b>"]),
        ("", "abc", 0, []),
        ("a b", "A b", 2, [" b"]),
    ],
)
def test_a_character_is_what_a_reader_sees(client, path, a, b, length, matches):
    found = result(client, path, a=a, b=b)
    assert (found["length"], found["matches"]) == (length, matches)


def test_text_stays_text_and_a_space_is_drawn(client):
    page = fetch(client, "/lcs/substring", a="<b> &", b='<b> "', step="end")
    assert words(marked(page, "result")) == "Length 4: <b>␣"
    assert [words(head) for head in page.select("thead th")] == list("<b>␣&")


def test_subsequence_ties(client):
    found = result(client, "/lcs/subsequence", a="ABCBDAB", b="BDCABA")
    assert found == {"length": 4, "matches": ["BCAB", "BCBA", "BDAB"]}


@pytest.mark.parametrize("method", ["buffer", "reversal", "juggling"])
@pytest.mark.parametrize(("k", "items"), [(7, "45123"), (-1, "23451"), (0, "12345"), (5, "12345")])
def test_any_k(client, method, k, items):
    query = {"items": "1 2 3 4 5", "k": k, "method": method}
    reply = client.get("/rotate/vector.json", query_string=query).json
    assert reply["result"] == {"items": list(items)}
    assert (reply["counts"]["writes"] == 0) == (k % 5 == 0)
    assert result(client, "/rotate/vector", items="", k=k, method=method) == {"items": []}


@pytest.mark.parametrize(
    ("k", "step", "said"),
    [
        (2, 2, "returns to head, the 1"),
        (2, 3, "shrinks to start at the 2"),
        (3, 2, "shrinks to start at the 5"),
        (3, 3, "returns to head, the 1"),
    ],
)
def test_the_buffer_says_what_its_pointers_do(client, k, step, said):
    page = fetch(client, "/rotate/vector", items="1 2 3 4 5", k=k, step=step)
    assert said in words(marked(page, "narration"))


@pytest.mark.parametrize("method", ["cycles", "flips"])
def test_a_quarter_turn(client, method):
    found = result(client, "/rotate/matrix", rows="123 / 456 / 789", method=method)
    assert found == {"rows": [list("741"), list("852"), list("963")]}


def test_life_in_place(client):
    found = result(client, "/life/in-place", board="010/001/111/000")
    assert found == {"board": [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]}


@pytest.mark.parametrize(
    ("board", "generations", "after", "origin"),
    [
        ("111", 1, [[1], [1], [1]], [1, -1]),
        ("010/001/111", 4, GLIDER, [1, 1]),
        ("1", 1, [], [0, 0]),
    ],
)
def test_life_on_an_infinite_board(client, board, generations, after, origin):
    found = result(client, "/life/infinite", board=board, generations=generations)
    assert found == {"board": after, "origin": origin}


def test_a_game_and_its_best_moves(client):
    found = result(client, "/tictactoe", moves="4,0,8")
    assert found == {"x": 272, "o": 1, "status": "o_to_move", "best": [2, 6]}


def test_the_computers_reply_goes_into_the_address(client):
    page = fetch(client, "/tictactoe", moves="0", computer="o")
    assert page.find(id="lesson")["data-address"] == "/tictactoe?moves=0,4&computer=o"


@pytest.mark.parametrize(
    ("path", "query", "field", "cause"),
    [
        ("/tictactoe", {"moves": "4,4"}, "moves", "square 4 is taken by X"),
        ("/tictactoe", {"moves": "0,3,1,4,2,5"}, "moves", "the game is over"),
        ("/tictactoe", {"moves": "9"}, "moves", "0 to 8"),
        ("/lcs/substring", {"a": "x" * 101, "b": "y"}, "a", "at most 100"),
        ("/rotate/vector", {"items": "1,5;2,5", "k": "1"}, "items", "one number or two"),
        ("/rotate/vector", {"items": "1 2", "k": "two"}, "k", "whole number"),
        ("/rotate/matrix", {"rows": "1 2 3\n4 5 6"}, "rows", "not square"),
        ("/life/infinite", {"board": "1", "rule": "B0/S"}, "rule", "B0"),
        ("/life/infinite", {"board": "1", "generations": "13"}, "generations", "1 to 12"),
    ],
)
def test_bad_input_is_kept_and_explained_beside_its_field(client, path, query, field, cause):
    reply = client.get(f"{path}.json", query_string=query)
    assert reply.status_code == 422
    assert cause in reply.json["errors"][field]
    page = fetch(client, path, 422, **query)
    control = page.find(id=f"field-{field}")
    assert control.get("value", control.text.strip()) == query[field]
    assert cause in words(page.find(id=control["aria-describedby"]))


def test_the_window_counts_only_the_neighbours_that_the_rule_does(client):
    page = fetch(client, "/life/infinite", board="111", rule="B2/S013V", step=3)
    assert "1 live neighbour that this rule counts" in words(marked(page, "narration"))


def test_a_question_leaves_the_window_where_the_sentence_has_it(client):
    query = {"board": "111", "step": 7}
    watching, asked = (fetch(client, "/life/infinite", **query, predict=on) for on in (0, 1))
    assert asked.find(id="quiz")
    assert asked.find(id="window") == watching.find(id="window")


def test_a_slip_of_the_finger_is_asked_again(client):
    page = fetch(client, "/lcs/substring", predict=1, step=1, asked=1, answer="x")
    assert words(marked(page, "step")) == "0"
    assert "Give a whole number" in words(page.find(id="question"))


def test_the_double_swap_goes_astray_where_it_swaps_back(client):
    page = fetch(client, "/rotate/matrix", bug=1, rows="12/34", step=6)
    assert "Here it goes astray" in words(marked(page, "narration"))
    assert marked(page, "listing").select(".current") == []
