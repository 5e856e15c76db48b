"""Teachers keep the links that the docs give them."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
LINKS = re.findall(r"\]\(http://127.0.0.1:8000(\S*?)\)", (DOCS / "teaching.md").read_text())


@pytest.mark.parametrize("link", LINKS)
def test_a_link_in_the_teachers_guide_opens(client, link):
    assert client.get(link).status_code == 200


def test_the_references_example_is_the_real_answer(client):
    example = re.search(r"curl '.*:8000(.*)'\n *(.*)", (DOCS / "reference.md").read_text())
    assert client.get(example[1]).text.strip() == example[2]
