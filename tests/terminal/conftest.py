from tests.cli.conftest import _own_home  # noqa: F401
