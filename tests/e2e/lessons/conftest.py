import pytest

from .driver import Player


@pytest.fixture
def lesson(page):
    return Player(page)
