from tests.unit.runner.conftest import machine  # noqa: F401
