import pytest
from hypothesis import settings

from webapp.app import create_app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """No test, and no server that one starts, may touch the user's own rooms."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALGOBOARD_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def app():
    app = create_app()
    app.testing = True
    return app


@pytest.fixture(scope="session")
def client(app):
    return app.test_client()
