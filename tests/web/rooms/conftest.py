import pytest

from webapp.rooms.store import Store

from .people import Teacher


@pytest.fixture(autouse=True)
def store(app, tmp_path, monkeypatch):
    store = Store(tmp_path / "data" / "rooms.sqlite3")
    monkeypatch.setitem(app.extensions, "rooms", store)
    return store


@pytest.fixture
def teacher(app):
    return Teacher(app)
