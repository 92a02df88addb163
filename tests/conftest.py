import gc
import itertools
import os
import shutil
from pathlib import Path

import pytest
import structlog
from hypothesis import settings

gc.disable()  # Until the tests are collected: what is imported stays.
pytest.register_assert_rewrite("tests.support")

from infrastructure.storage.database import Database  # noqa: E402
from infrastructure.storage.schema import migrate  # noqa: E402
from tests.support import needs, postgres  # noqa: E402
from tests.support.world import World  # noqa: E402

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

DATABASES = os.environ.get("DEALER_TESTS_DATABASES", "sqlite,postgresql").split(",")
SLOW = (
    "faults",
    "api/cli",
    "api/http/game/test_secrecy.py",
    "api/http/own/test_secrecy.py",
    "api/http/seasons/test_secrecy.py",
    "api/http/test_description.py",
    "api/http/test_rate_limits.py",
    "api/web/test_every_page.py",
    "api/web/test_secrecy.py",
    "application/test_conformance.py",
    "infrastructure/storage/test_backups.py",
    "infrastructure/storage/test_recorder.py",
    "infrastructure/webhooks/test_delivery.py",
)
"""Their tests start processes, copy databases or sweep many routes, and count as marked `slow`."""
ON_BOTH_DATABASES = ("infrastructure/storage", "faults")
AGAIN_ON_POSTGRESQL = ("infrastructure", "api/http")
"""Their tests run on SQLite in the quick tier, and on PostgreSQL in the slow one."""


def _is_in(node, folders):
    return any(node.path.is_relative_to(Path(__file__).parent / name) for name in folders)


def pytest_generate_tests(metafunc):
    """A test runs on SQLite alone, unless its `databases` marker or its folder says otherwise."""
    if "database_kind" not in metafunc.fixturenames:
        return
    test = metafunc.definition
    if marker := test.get_closest_marker("databases"):
        kinds = marker.args
    elif _is_in(test, ON_BOTH_DATABASES):
        kinds = ["sqlite", "postgresql"]
    elif _is_in(test, AGAIN_ON_POSTGRESQL):
        kinds = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
    else:
        return
    metafunc.parametrize("database_kind", kinds, indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    def is_on_a_chosen_database(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        return given.get("database_kind", DATABASES[0]) in DATABASES

    config.hook.pytest_deselected(items=list(itertools.filterfalse(is_on_a_chosen_database, items)))
    items[:] = filter(is_on_a_chosen_database, items)
    for item in items:
        if _is_in(item, SLOW):
            item.add_marker("slow")


def pytest_collection_finish():
    """Walking all that has been imported, again and again, would be a fifth of the run."""
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    needs.in_quick_tier = not item.get_closest_marker("slow")


@pytest.fixture(autouse=True)
def _cheap_logs():
    """`capture_logs` and `configure_logs` replace the processors, and so still see every line."""

    def drop_requests(_, __, line):
        if line["event"] == "request":
            raise structlog.DropEvent
        return line

    plain = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.reset_defaults()
    structlog.configure(processors=[drop_requests, plain])


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """Where the backups of a PostgreSQL database go by default."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def database_kind(request):
    return getattr(request, "param", DATABASES[0])


@pytest.fixture(scope="session")
def cluster():
    needs.need(postgres.programs(), "PostgreSQL's server programs")
    with postgres.running_cluster() as running:
        yield running


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "dealer.db"
    _migrate(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def postgresql_copies(cluster):
    name = cluster.create_database()
    _migrate(cluster.url(name))
    return postgres.Copies(cluster, name)


def _migrate(url):
    database = Database(url)
    migrate(database)
    database.close()


@pytest.fixture
def new_database(request, database_kind, tmp_path):
    """Makes a database with no rows, and answers with its URL. A `blank` one has no tables."""
    count = itertools.count()

    def make(*, blank=False, kind=database_kind):
        if kind == "sqlite":
            path = tmp_path / f"dealer-{next(count)}.db"
            if not blank:
                shutil.copyfile(request.getfixturevalue("sqlite_template"), path)
            return f"sqlite:///{path}"
        cluster = request.getfixturevalue("cluster")
        if blank:
            name = cluster.create_database()
            request.addfinalizer(lambda: cluster.drop_database(name))
        else:
            copies = request.getfixturevalue("postgresql_copies")
            name = copies.lend()
            request.addfinalizer(lambda: copies.take_back(name))
        return cluster.url(name)

    return make


@pytest.fixture
def new_world(new_database):
    worlds = []

    def make(**kwargs):
        worlds.append(World(new_database(), migrated=True, **kwargs))
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


@pytest.fixture
def world(new_world):
    return new_world()
