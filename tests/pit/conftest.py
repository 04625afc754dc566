from importlib.util import find_spec

import pytest

from tests.pit.cluster import MISSING, private_cluster, programs


@pytest.fixture(scope="session")
def _cluster():
    if not (programs() and find_spec("psycopg")):
        pytest.skip(MISSING)
    with private_cluster() as cluster:
        yield cluster


@pytest.fixture
def cluster(_cluster):
    """Running, whatever the last test did to it."""
    _cluster.start()
    return _cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def either_config(request, config):
    if request.param == "sqlite":
        return config
    return config.model_copy(update={"database": request.getfixturevalue("cluster").new_database()})
