import re
from ast import literal_eval
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.web.pages import fetch, marked, script_weight, words
from webapp.runner import loader, runs
from webapp.teaching.own_code.examples import EXAMPLES
from webapp.teaching.own_code.program import Program
from webapp.teaching.page import frame_of
from webapp.views.markup import words as say_all

AWKWARD = {
    "ragged": "t = [[1], [], [2, 3, 4]]\nt[2][2] = 5\nt[1].append(7)\nt.append(3)\nt[0] = (1, 2)",
    "holds itself": "a = [1]\na.append(a)\na[0] = a\nd = {}\nd[0] = d\nb = [[]]\nb[0].append(b)",
    "huge values": "a = [9**9999, 'x' * 10**5, 1e308, float('nan'), -1e999]\ns = a[1]\na[2] = s",
    "odd keys": "d = {(1, 'a'): 1, (2, 3): [4]}\nd[2, 3].append(1)\ndel d[1, 'a']\n"
    "e = {None: 1, frozenset([1]): 2, (1, (2,)): 3, 1.5: {1}}\ne[1.5].add(2)\ne[len] = e[None]",
    "changes length": "a = [3, 1, 2]\nx = a.pop() + a[-1]\na[:0] = [5] * 300\na[250] = 1\n"
    "del a[1:]\na.clear()\na += [[1, 2]]\na[0][1] = 3\na = 7",
    "long list": "a = list(range(50_000))\na[49_999] = a[3]\na.reverse()",
    "large table": "t = [[0] * 300 for _ in range(300)]\nt[299][299] = t[0][0] + 1",
    "sparse pairs": "d = {(i, i): i for i in range(9000)}\nd[8999, 0] = d[5, 5]",
    "many steps": "a = [2, 1]\nfor i in range(55_000):\n    a[0], a[1] = a[1], a[0]",
    "one row many times": "t = [[0, 1]] * 50_000\nfor i in range(900):\n    t[0][0] = t[1][1] + i",
    "large items": "a = [dict.fromkeys(range(20_000)), 1]\n"
    "for i in range(900):\n    a[0], a[1] = a[1], a[0]",
    "instances": "class N:\n    def __init__(s, v):\n        s.v, s.kids = v, []\n"
    "n = N(1)\nn.kids.append(N(2))\nn.kids = 3\ndel n.v\nif n:\n    q = [n, n]",
    "sets and queues": "s = {(0, 1)}\ns.add((2, 2))\ns.discard((0, 1))\nt = set('ab')\n"
    "q = deque([1], 2)\nq.append(2)\nq.appendleft(3)\nc = Counter('aab')\nc['z'] += 1",
    "deep": "def f(n, a):\n    return n and f(n - 1, a + [n])\nf(300, [])",
    "endless recursion": "def f(n):\n    return f(n + 1)\nf(0)",
    "generators": "def g():\n    yield [1]\n    yield [2]\nfor x in g():\n    x.append(0)",
    "markup": "a = ['<script>', '\\0', '\\ud800']\nd = {'<i>': 1}\nd['</svg>'] = a[0]\nprint(a[0])",
    "syntax error": "def f(:",
    "nothing": "",
}


def said(app, code, stdin=""):
    """The sentences of each step."""
    run = Program({"code": code, "stdin": stdin})
    with app.app_context():
        return [say_all(frame_of(run, n).sentences, run).striptags() for n in range(run.last + 1)]


def page_at(client, code, step="end", **query):
    return fetch(client, "/code", code=code, step=step, **query)


def rows_of(page):
    rows = marked(page, "figure").select("[role=row]")
    return [[cell.text for cell in row.select("[role=cell]")] for row in rows]


def test_json_has_the_output_and_the_error(client):
    def result(code, **query):
        return client.get("/code.json", query_string={"code": code, **query}).json["result"]

    assert result("print(int(input()) + 1)", stdin="41") == {"output": "42\n", "error": None}
    assert result("print(1)\n\n[][0]") == {
        "output": "1\n",
        "error": {"line": 3, "message": "IndexError: list index out of range"},
    }
    assert "20 KB" in result("#" * 21_000)["error"]["message"]


def test_examples_print_their_answers():
    outputs = [Program(typed).result()["output"] for typed in Program.examples.values()]
    assert outputs == ["3 edits\n", "The best load is worth 10\n", "[1, 2, 3, 5, 7, 8, 9]\n", "5\n"]


def test_each_kind_of_step_has_its_sentence(app):
    code = (
        "a = [4, 5]\nb = a\nb[0] = a[-1] + 1\na[0], a[1] = a[1], a[0]\na.append('x')\na.pop(0)\n"
        "t = [[0] * 2] * 3\nt[1][0] = 9\nd = {}\nd[1, 2] = 3\ndef f(n):\n    return n\n"
        "print(f(2))\na[5]"
    )
    assert said(app, code)[1:] == [
        "Now a is [4, 5].",
        "Now b and a are two names for one object. Nothing is copied.",
        "It has just read a[-1] = 5. It writes 6 to a[0].",
        "It has just read a[1] = 5 and a[0] = 6. It swaps a[0] and a[1].",
        "It puts 'x' into a at index 2.",
        "It takes the item at index 0 out of a.",
        "Now t is a table of 3 rows and 2 columns.",
        "It writes 9 to t[0][0]. t[0], t[1] and t[2] are one list, so they all change.",
        "Now d is {}.",
        "It writes 3 to d[1, 2].",
        "f(2) begins.",
        "f(2) returns 2.",
        "It prints 2.",
        "It stops here, with IndexError: list index out of range",
    ]


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        (
            "a = [1, 2, 0]\na[0], a[a[0]] = a[a[0]], a[0]",
            "It writes 2 to a[0]. It writes 1 to a[2].",
        ),
        ("a = [1, 2]\na.insert(0, 1)", "It changes a to [1, 1, 2]."),
        ("def f(key, n):\n    return 0\nf(len, 2)", "f(key, 2) begins."),
        ("a = [1, 1, 2]\ndel a[0]", "It changes a to [1, 2]."),
        ("def f(n, *more):\n    return 0\nf(1, 2)", "f(1, …) begins."),
    ],
)
def test_a_sentence_claims_no_more_than_the_trace_shows(app, code, sentence):
    assert sentence in " ".join(said(app, code))


@pytest.mark.parametrize("name", ["Edit distance", "Knapsack"])
def test_sentences_and_table_agree_with_plain_python(app, client, name):
    code, stdin = EXAMPLES[name]
    lines = iter(stdin.split())
    exec(code, names := {"input": lambda: next(lines), "print": lambda *_: None})
    text = " ".join(said(app, code, stdin))
    claims = re.findall(r"(\w+(?:\[\d+\])+) = (\d+)", text)
    claims += [(entry, value) for value, entry in re.findall(r"writes (\d+) to (\S+)\.", text)]
    assert len(claims) > 40
    assert all(eval(entry, names) == literal_eval(value) for entry, value in claims)
    table = names.get("cost") or names["best"]
    assert rows_of(page_at(client, code, stdin=stdin)) == [[*map(str, row)] for row in table]


def test_a_table_is_headed_by_the_characters_that_its_rows_read(client):
    code, _ = EXAMPLES["Edit distance"]
    page = page_at(client, code, 4, stdin="ab\nxyz")
    assert [each.text for each in page.select(".side text")] == ["∅₀", "a₁", "b₂"]
    assert [each.text for each in page.select(".top text")] == ["∅₀", "x₁", "y₂", "z₃"]
    assert rows_of(page) == [["0", "1", "2", ""], [""] * 4, [""] * 4]


def test_a_dict_of_pairs_is_a_table(client):
    code = "d = {}\nd[5, 'b'] = 1\nd[2, 'a'] = 2"
    assert rows_of(page_at(client, code, 2)) == [["", ""], ["", "1"]]
    assert rows_of(page_at(client, code)) == [["2", ""], ["", "1"]]


def test_index_variables_point_and_tiles_keep_their_names_as_they_move(client):
    code, stdin = EXAMPLES["Selection sort"]
    before, after = (page_at(client, code, step, stdin=stdin) for step in (1, 2))
    tiles = [
        {t["id"]: (t.text, t["transform"]) for t in p.select(".tile")} for p in (before, after)
    ]
    assert sorted(tiles[1][n][0] for n in tiles[0] if tiles[0][n] != tiles[1][n]) == ["1", "5"]
    assert {pointer.text for pointer in after.select(".pointer")} == {"start", "least"}


def test_line_by_line_shows_a_comparison_that_changes_nothing(client):
    code, stdin = EXAMPLES["Selection sort"]
    link = page_at(client, code, stdin=stdin).find("a", string="Step by line")["href"]
    page = fetch(client, "/code", step=8, **dict(parse_qsl(urlsplit(link).query)))
    said = "Line 6. It has just read items[2] = 8 and items[1] = 2. The test is false."
    assert words(marked(page, "narration")) == said


def test_a_string_has_pointers_when_there_is_no_list(client):
    page = page_at(client, "s = 'a b'\ni = 3\nprint(s[i - 1])")
    assert [tile.text for tile in page.select(".tile")] == ["a", "␣", "b"]
    assert page.select_one(".pointer").text == "i-1"


def test_the_variables_to_draw_can_be_chosen(client):
    def captions(page):
        return [each.text for each in page.select(".caption")]

    page = page_at(client, EXAMPLES["Knapsack"][0])
    assert captions(page) == ["weights", "values", "best"]
    link = page.find("a", string="values")["href"]
    assert captions(fetch(client, "/code", **dict(parse_qsl(urlsplit(link).query)))) == [
        "weights",
        "best",
    ]


@pytest.mark.parametrize(
    ("name", "step", "prompt", "right", "wrong"),
    [
        ("Edit distance", 20, "What does it write to cost[3][1] next?", ["2"], ["3"]),
        ("Selection sort", 1, "Which two tiles swap next?", ["3", "0"], ["0", "1"]),
        ("Fibonacci", 8, "What does fib(2) return?", ["1"], ["2"]),
    ],
)
def test_predict_asks_without_showing(client, name, step, prompt, right, wrong):
    code, stdin = EXAMPLES[name]
    page = page_at(client, code, step, stdin=stdin, predict=1)
    assert prompt in words(page.find(id="question"))
    assert not marked(page, "output")
    if name == "Edit distance":
        assert rows_of(page)[3] == ["3", "", "", "", "", ""]
    for answer, verdict in (right, "right"), (wrong, "wrong"):
        page = page_at(client, code, step + 1, stdin=stdin, predict=1, asked=1, answer=answer)
        assert page.select(f".verdict.{verdict}")


def test_the_worksheet_is_blank_and_its_key_is_full(client):
    page = fetch(client, "/code/worksheet", code="t = [[7, 0]]\nt[0][1] = 8\nprint(t[0][1] * 2)")
    sheet, key = page.select(".sheet")
    assert [cell.text for cell in sheet.select("[role=cell]")] == ["7", ""]
    assert [cell.text for cell in key.select("[role=cell]")] == ["7", "8"]
    assert "16" in key.text
    assert "16" not in sheet.text


@pytest.mark.parametrize("name", AWKWARD)
def test_any_program_is_drawn_within_bounds(client, name):
    code = AWKWARD[name]
    run = Program({"code": code})
    assert bool(run.traced.error) == (name in ("endless recursion", "syntax error"))
    steps = {*range(min(run.last, 14)), run.last // 2, run.last}
    query = {"code": code, "draw": ",".join(run.offered)}
    requests = [("/code", {"step": n, **mode}) for n in steps for mode in ({}, {"predict": 1})]
    requests += [("/code", {"predict": "round"}), ("/code/worksheet", {}), ("/code.svg", {})]
    for path, options in requests:
        reply = client.get(path, query_string=query | options)
        assert reply.status_code == 200
        assert len(reply.text) < 300_000
        assert "<script>" not in reply.text


def test_the_first_start_shows_progress_and_keeps_the_code(client, monkeypatch):
    def starting(*_, **__):
        raise loader.RunnerStartingError(loader.PREPARING)

    monkeypatch.setattr(runs, "run", starting)
    monkeypatch.setattr(loader, "status", lambda: loader.PROGRESS["snapshot"])
    for path, query in ("/code", {}), ("/rotate/vector", {"write": 1}):
        page = fetch(client, path, 503, code="x = 1", **query)
        assert loader.PREPARING in page.text
        assert page.progress["value"] == "2"
        assert marked(page, "listing").text.strip() == "x = 1"
    assert client.get("/code.json").json == {"errors": {"code": loader.PREPARING}}
    assert client.get("/code.svg").status_code == 503


def test_share_offers_its_pictures_and_worksheet(client):
    share = fetch(client, "/share", to="/code?code=a%3D%5B1%5D&step=1")
    for name, kind in ("SVG", "svg"), ("PNG", "png"), ("GIF", "gif"), ("Worksheet", "html"):
        reply = client.get(share.find("a", string=name)["href"])
        assert (reply.status_code, kind in reply.mimetype) == (200, True)


def test_only_pages_with_an_editor_carry_it(client):
    lesson = script_weight(client, "/rotate/vector")
    assert script_weight(client, "/code?predict=1") == lesson
    assert 50_000 < script_weight(client, "/code") - lesson < 150_000


def test_a_read_on_an_earlier_line_is_not_put_down_to_the_steps_own(client):
    code = "a = [1, 2]\nfor _ in range(20):\n    key = a[1]\n    a[0] = key\n"
    page = fetch(client, "/code", code=code, step=2)
    said = "Line 4. It has just read a[1] = 2. It writes 2 to a[0]."
    assert words(marked(page, "narration")) == said
