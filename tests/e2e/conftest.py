import re

import pytest
from playwright.sync_api import expect

from tests.browsers import launch_options
from tests.server import Server

# The browser itself logs refused input and a server that a test has stopped.
EXPECTED = re.compile(r"Failed to load resource: .*(status of (4(?!04)\d\d|503)|net::ERR_)")

# Long enough for the first compile of the Life engine on a slow machine.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    return browser_type_launch_args | launch_options(browser_name)


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        yield server


@pytest.fixture
def own_server():
    """A server that the test may stop and start."""
    with Server() as server:
        yield server


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, server):
    viewport = {"width": 1366, "height": 768}
    return browser_context_args | {"base_url": server.url, "viewport": viewport}


@pytest.fixture
def page(page):
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield page
    assert [error for error in errors if not EXPECTED.search(error)] == []
