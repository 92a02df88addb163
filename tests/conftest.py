import itertools

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

from tests.support.world import World  # noqa: E402

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def new_database(tmp_path):
    """Makes an empty database, and answers with its URL."""
    count = itertools.count()
    return lambda: f"sqlite:///{tmp_path / f'dealer-{next(count)}.db'}"


@pytest.fixture
def new_world(new_database):
    worlds = []

    def make(**kwargs):
        worlds.append(World(new_database(), **kwargs))
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


@pytest.fixture
def world(new_world):
    return new_world()
