import pytest

from webapp.runner import loader


@pytest.fixture(scope="session", autouse=True)
def machine():
    """Built once, and then kept in the user's cache until its sources change."""
    return loader.require()
