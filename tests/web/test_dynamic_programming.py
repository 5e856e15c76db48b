"""The subsequence's four methods, and diff, through their addresses."""

from math import comb
from random import Random

import pytest

from tests.unit.test_lcs import subsequences
from tests.web.pages import fetch, marked, words
from webapp.lessons.diff.lesson import Diff
from webapp.lessons.diff.reading import MAX_PIECES
from webapp.lessons.subsequence.lesson import Memoised, Recursion, Subsequence, TwoRows
from webapp.teaching.compare import Compare


def pairs(count, longest=4):
    random = Random(count)
    for _ in range(count):
        yield ["".join(random.choices("abc", k=random.randint(0, longest))) for _ in "ab"]


def length(a, b):
    return max(map(len, subsequences(a) & subsequences(b)))


def calls_of(a, b, seen=None):
    """Each call's strings, in order. With `seen`, a repeat makes no calls."""
    yield a, b
    if a and b and (a, b) not in (seen or ()):
        for shorter in [(a[:-1], b[:-1])] if a[-1] == b[-1] else [(a, b[:-1]), (a[:-1], b)]:
            yield from calls_of(*shorter, seen)
        if seen is not None:
            seen.add((a, b))


def answer(client, path, **query):
    return client.get(f"/lcs/{path}.json", query_string=query).json


def test_every_method_gives_brute_forces_length_and_counts_its_calls(client):
    for a, b in pairs(40, longest=7):
        found = {m: answer(client, "subsequence", a=a, b=b, method=m) for m in Subsequence.methods}
        assert {each["result"]["length"] for each in found.values()} == {length(a, b)}
        assert found["recursion"]["counts"]["calls"] == len(list(calls_of(a, b)))
        assert found["memo"]["counts"]["calls"] == len(list(calls_of(a, b, set())))
        assert found["table"] == answer(client, "subsequence", a=a, b=b)


def test_a_tree_too_large_to_draw_is_counted_exactly(client):
    query, calls = {"a": "a" * 100, "b": "b" * 100, "method": "recursion"}, 2 * comb(200, 100) - 1
    found = answer(client, "subsequence", **query)
    assert (found["result"], found["counts"]) == ({"length": 0}, {"calls": calls})
    assert f"{calls:,} calls" in words(
        marked(fetch(client, "/lcs/subsequence", **query), "narration")
    )


@pytest.mark.parametrize(("lesson", "memo"), [(Recursion, lambda: None), (Memoised, set)])
def test_the_tree_is_the_calls_with_their_values_and_repeats(lesson, memo):
    for a, b in pairs(20):
        run, calls = lesson({"a": a, "b": b}), list(calls_of(a, b, memo()))
        nodes = run.figures(run.replay[run.last])[0].nodes
        assert [tuple(line.strip("∅") for line in node.lines) for node in nodes] == calls
        assert [node.value for node in nodes] == [str(length(*call)) for call in calls]
        for node, call in zip(nodes, calls, strict=True):
            alike = sum(node.twins == other.twins is not None for other in nodes)
            assert (alike or 1) == calls.count(call)


def test_compare_charts_the_work_and_memory_of_each_method():
    work, memory = Compare(Subsequence, {"a": "a", "b": "b", "compare": "1"}).charts
    assert [line[10] for line in work.series.values()] == [2 * comb(20, 10) - 1, 201, 100, 100]
    assert [line[10] for line in memory.series.values()] == [20, 121 + 20, 121, 22]


def test_the_first_bug_is_still_the_tables(client):
    page = fetch(client, "/lcs/subsequence", bug=1, method="memo", a="a", b="aa")
    assert "This code differs" in words(page)
    assert "def fill(" in marked(page, "listing").text


def keys(run, name):
    steps = [run.replay[number] for number in range(1, run.last + 1)]
    asked = [question for step in steps for question in run.ideas(step)]
    asked += map(run.question, filter(run.asks, steps))
    return [q.choices.get(q.answer[0], q.answer[0]) for q in asked if q.prompt.name == name]


def test_the_keys_to_the_recursions_are_those_of_the_calls():
    for a, b in pairs(10):
        for lesson, calls, name in (
            (Recursion, list(calls_of(a, b)), "is_repeat"),
            (Memoised, list(calls_of(a, b, set())), "is_stored"),
        ):
            asked = [(n, at) for n, at in enumerate(calls) if n and (all(at) or at in calls[:n])]
            asked = [(n, at) for n, at in asked if all(at) or lesson is Memoised]
            expected = ["Yes" if at in calls[:n] else "No" for n, at in asked]
            assert keys(lesson({"a": a, "b": b}), name) == expected


def test_the_keys_worked_out_by_hand():
    assert keys(Recursion({"a": "ab", "b": "ba"}), "how_many_calls") == ["2", "1", "1"]
    assert keys(Recursion({"a": "ab", "b": "ba"}), "which_return") == ["1", "1", "1"]
    assert keys(TwoRows({"a": "ab", "b": "ab"}), "which_cell") == ["1", "1", "1", "2"]
    run = Diff({"a": "x y z", "b": "y w", "unit": "word"})
    assert keys(run, "which_edit") == ["Add B’s", "Remove A’s", "Keep it", "Remove A’s"]
    assert keys(run, "how_many_removed") == ["2", "2", "1", "1"]
    assert keys(run, "how_many_added") == ["1", "0", "0"]


def sides(edits):
    return [[piece for sign, piece in edits if sign != other] for other in "+-"]


@pytest.mark.parametrize(("unit", "gap"), [("line", "\n"), ("word", " \t"), ("character", "")])
def test_a_diff_is_minimal_and_rebuilds_both_texts(client, unit, gap):
    for a, b in pairs(40, longest=8):
        result = answer(client, "diff", a=gap.join(a), b=gap.join(b), unit=unit)["result"]
        assert sides(result["diff"]) == [list(a), list(b)]
        assert result["length"] == length(a, b) == len(a) + len(b) - len(result["diff"])
        assert "+-" not in "".join(sign for sign, _ in result["diff"])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_hundred_lines_of_code_with_any_line_ending(client, ending):
    old = [f"    total += weights[{n}] * values[{n}]" if n % 7 else "" for n in range(100)]
    new = [*old[:40], "\tprint('<b>')  ", *old[41:]]
    query = {"a": "\ufeff" + ending.join(old) + ending, "b": "\n".join(new)}
    result = answer(client, "diff", **query)["result"]
    assert (result["length"], sides(result["diff"])) == (99, [old, new])
    figure = marked(fetch(client, "/lcs/diff", step="end", **query), "figure")
    assert [words(each) for each in figure.select(".added")] == ["+ ⇥print('<b>')␣␣"]
    assert len(figure.select(".edit")) == 101


def test_the_drawn_diff_is_what_the_walk_has_written():
    run = Diff({"a": "\n".join("abcdefghijklmnopqrst"), "b": "\n".join("abdefgXhijklmnoqrstu")})
    for step in run.replay.steps("keep", "add", "remove"):
        edits = run.figures(step)[0]
        drawn = edits.edits[edits.first :]
        assert drawn
        assert drawn == step["edits"][: len(drawn)]


def test_too_many_pieces_and_an_unknown_unit_are_refused_beside_the_field(client):
    long = "x\n" * (MAX_PIECES + 1)
    assert answer(client, "diff", a="x", b=long) == {
        "errors": {"b": "Use at most 200 lines; this has 201."}
    }
    assert "200 words" in words(
        fetch(client, "/lcs/diff", 422, a=long, unit="word").find(id="a-remark")
    )
    assert fetch(client, "/lcs/diff", 422, a="x", unit="page").find(id="unit-remark")
