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
    assert [words(head) for head in page.select(".top text")] == list("<b>␣&")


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


def test_a_slip_of_the_finger_is_asked_again(client):
    page = fetch(client, "/lcs/substring", predict=1, step=1, asked=1, answer="x")
    assert words(marked(page, "step")) == "0"
    assert "Give a whole number" in words(page.find(id="question"))


@pytest.mark.parametrize(
    ("path", "query", "filled"),
    [
        ("/rotate/vector", {"items": "nums = [4,5,6], k = 1"}, {"items": "[4,5,6]", "k": "1"}),
        ("/lcs/substring", {"a": 'text1 = "cat", text2 = "dog"'}, {"a": "cat", "b": "dog"}),
        ("/lcs/substring", {"a": 'String a = "ab", b = "cd";'}, {"a": "ab", "b": "cd"}),
        ("/rotate/vector", {"items": "Input: a = [4,5], k = 1 Output: [5,4]"}, {"k": "1"}),
        ("/lcs/substring", {"a": '"cat"', "b": "'dog'"}, {"a": "cat", "b": "dog"}),
        ("/lcs/substring", {"a": "x = 1", "b": "'tis"}, {"a": "x = 1", "b": "'tis"}),
    ],
)
def test_a_paste_from_code_fills_in_the_fields(client, path, query, filled):
    pasted = fetch(client, path).find(attrs={"name": "pasted"})["value"]
    page = fetch(client, path, pasted=pasted, **query)
    fields = {name: page.find(id=f"field-{name}") for name in filled}
    assert {name: each.get("value", each.text.strip()) for name, each in fields.items()} == filled


def test_an_address_keeps_its_quotes_and_the_page_offers_to_drop_them(client):
    assert result(client, "/lcs/substring", a='"cat"', b='"dog"')["matches"] == ['"']
    page = fetch(client, "/lcs/substring", a='"cat"', b="dog")
    assert page.find(attrs={"name": "pasted"})["value"] == "b"
    assert page.find("a", string="Drop the quotes")["href"] == "/lcs/substring?a=cat&b=dog"


def test_a_diff_keeps_pasted_code_and_offers_its_two_strings(client):
    code = 'text1 = "cat", text2 = "dog"'
    page = fetch(client, "/lcs/diff", a=code, b="x", pasted="a,b")
    assert page.find(id="field-a").text.strip() == code
    offer = page.find("a", string="Compare its two strings")
    assert offer["href"] == "/lcs/diff?a=cat&b=dog&unit=character"
    assert not fetch(client, "/lcs/diff", a='x = "cat"', b='x = "dog"').find(id="a-remark")


def test_a_column_read_as_digits_says_so(client):
    page = fetch(client, "/rotate/matrix", rows="100\n200\n300")
    assert "Each digit or letter was taken as an item" in words(page.find(id="rows-remark"))


def test_numbers_are_numbers_in_the_listing_and_text_in_the_json(client):
    query = {"items": "1 02 2.5 2.50 x", "k": 0}
    assert (
        "[1, '02', 2.5, '2.50', 'x']"
        in marked(fetch(client, "/rotate/vector", **query), "listing").text
    )
    assert result(client, "/rotate/vector", **query) == {"items": ["1", "02", "2.5", "2.50", "x"]}


def test_runs_that_tie_are_marked_one_at_a_time(client):
    page = fetch(client, "/lcs/substring", a="teacup", b="cupoftea", step="end")
    strings = marked(page, "figure").select("g:has(> .values)")[1:]
    assert [len(each.select(".mark.result:not(.inner)")) for each in strings] == [6, 6]


def test_the_second_pass_shows_no_variable_of_the_first(client):
    def shown(step):
        return list(
            map(
                words,
                fetch(client, "/life/in-place", board="111", step=step).select(".variables dt"),
            )
        )

    assert (shown(3), shown(4)) == (["row", "col", "count", "now", "lives"], ["row", "col"])


@pytest.mark.parametrize(
    ("path", "step", "said", "sources", "written_at"),
    [
        (
            "substring",
            9,
            "The longest ending that ab and eab share is ab, of length 2.",
            "1,0",
            "6",
        ),
        (
            "substring",
            5,
            "This cell will hold the length of the longest ending that ab and eab share.",
            "",
            "6",
        ),
        (
            "subsequence",
            9,
            "A longest common subsequence of a and ea is a, of length 1.",
            "1,0",
            "2",
        ),
    ],
)
def test_a_cell_says_what_it_means(client, path, step, said, sources, written_at):
    note = fetch(client, f"/lcs/{path}/cell", a="abc", b="eab", step=step, row=2, col=1).p
    assert (words(note), note["data-sources"], note["data-written-at"]) == (
        said,
        sources,
        written_at,
    )
