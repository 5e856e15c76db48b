import pytest

from .driver import Sandbox


@pytest.fixture
def life(page):
    return Sandbox(page)
