from itertools import combinations, islice

from hypothesis import given
from hypothesis import strategies as st

from webapp.lessons.subsequence import algorithm as subsequence
from webapp.lessons.substring import algorithm as substring
from webapp.lessons.suffix_tree import algorithm as suffix_tree

# The digits are the suffix tree's end markers, as text.
texts = st.text("ab12$", max_size=8)


def longest(candidates):
    length = max(map(len, candidates))
    return length, sorted(found for found in candidates if len(found) == length > 0)


def substrings(text):
    return {text[start:end] for end in range(len(text) + 1) for start in range(end + 1)}


def subsequences(text):
    return {"".join(kept) for n in range(len(text) + 1) for kept in combinations(text, n)}


@given(texts, texts)
def test_table_and_suffix_tree_find_what_brute_force_does(a, b):
    expected = longest(substrings(a) & substrings(b))
    assert substring.common_substrings(a, b) == expected
    assert suffix_tree.common_substrings(a, b) == expected


@given(texts, texts)
def test_subsequence_and_its_ties_are_those_of_brute_force(a, b):
    length, ties = longest(subsequences(a) & subsequences(b))
    found_length, found = subsequence.common_subsequence(a, b)
    assert found_length == length
    assert found in (ties or [""])
    assert list(subsequence.every_longest(a, b)) == (ties or [""])


def test_ties_are_listed_lazily_when_there_are_2_to_the_50():
    a = "".join(chr(0x100 + i) for i in range(100))
    b = "".join(a[i ^ 1] for i in range(100))
    first = list(islice(subsequence.every_longest(a, b), 100))
    assert first == sorted(set(first))
    assert [len(tie) for tie in first] == [50] * 100
