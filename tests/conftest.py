import gc
import itertools
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from werkzeug.routing import Rule

pytest.register_assert_rewrite("tests.support")

from infrastructure.storage.database import Database  # noqa: E402
from infrastructure.storage.schema import migrate  # noqa: E402
from tests.support import postgres  # noqa: E402
from tests.support.needs import need  # noqa: E402
from tests.support.world import World  # noqa: E402

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

DATABASES = os.environ.get("DEALER_TESTS_DATABASES", "sqlite,postgresql").split(",")
ON_EVERY_DATABASE = [
    Path(__file__).parent / name for name in ("infrastructure", "api/http", "faults")
]


def pytest_configure(config):
    config.addinivalue_line("markers", "databases(*kinds): the databases that a test runs on")


def pytest_collection_finish():
    """Walking all that has been imported, again and again, would be a fifth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_generate_tests(metafunc):
    """Storage, API and fault tests run on both databases, and the rest on SQLite, unless marked."""
    if "database_kind" not in metafunc.fixturenames:
        return
    if marker := metafunc.definition.get_closest_marker("databases"):
        kinds = [kind for kind in marker.args if kind in DATABASES]
    elif any(map(metafunc.definition.path.is_relative_to, ON_EVERY_DATABASE)):
        kinds = DATABASES
    else:
        return
    metafunc.parametrize("database_kind", kinds, indirect=True)


@pytest.fixture(scope="session", autouse=True)
def _url_builders_compiled_once():
    """Compiling the same URL builders again would be most of the cost of every World."""
    compile_builder, compiled = Rule._compile_builder, {}

    def cached(rule, append_unknown=True):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", cached)
        yield


@pytest.fixture
def database_kind(request):
    return getattr(request, "param", DATABASES[0])


@pytest.fixture(scope="session")
def cluster():
    need(postgres.programs(), "PostgreSQL's server programs")
    with postgres.running_cluster() as running:
        yield running


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "dealer.db"
    _migrate(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def postgresql_template(cluster):
    name = cluster.create_database()
    _migrate(cluster.url(name))
    return name


def _migrate(url):
    database = Database(url)
    migrate(database)
    database.close()


@pytest.fixture
def new_database(request, database_kind, tmp_path):
    """Makes a database with no rows, and answers with its URL. A `blank` one has no tables."""
    count = itertools.count()

    def make(*, blank=False, kind=database_kind):
        template = None if blank else request.getfixturevalue(f"{kind}_template")
        if kind == "sqlite":
            path = tmp_path / f"dealer-{next(count)}.db"
            if template:
                shutil.copyfile(template, path)
            return f"sqlite:///{path}"
        cluster = request.getfixturevalue("cluster")
        name = cluster.create_database(template or "template0")
        request.addfinalizer(lambda: cluster.drop_database(name))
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
