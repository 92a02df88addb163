import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from api.cli.opening import opened
from domain.errors import Conflict
from infrastructure.settings import Settings
from infrastructure.storage import schema
from infrastructure.storage.database import Database
from infrastructure.storage.tables import metadata

FROM_THE_FUTURE = "INSERT INTO alembic_version VALUES ('from-the-future')"


def assert_refused_as_newer(url):
    with pytest.raises(Conflict, match="newer Dealer"), opened(Settings(database=url)):
        pass


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(new_database):
    with closing(Database(new_database(blank=True))) as database:
        schema.migrate(database)
        with database.connect() as connection:
            options = {"compare_type": True, "compare_server_default": True}
            context = MigrationContext.configure(connection, opts=options)
            assert compare_metadata(context, metadata) == []
            found = sa.inspect(connection)
            for name, table in metadata.tables.items():
                keys = found.get_pk_constraint(name)["constrained_columns"]
                assert keys == table.primary_key.columns.keys() != []


def test_an_older_database_is_brought_up_to_date(new_database):
    with closing(Database(new_database(blank=True))) as database:
        with database.atomic() as connection:
            schema.upgrade(connection, ["games"])
        schema.migrate(database)
        assert set(sa.inspect(database.engine).get_table_names()) >= set(metadata.tables)


def test_a_migration_that_fails_leaves_nothing_behind(new_database):
    with closing(Database(new_database(blank=True))) as database:
        with database.atomic() as connection:
            schema.upgrade(connection, ["games"])
            connection.exec_driver_sql("CREATE TABLE pictures (mine TEXT)")
        tables = sa.inspect(database.engine).get_table_names()
        with pytest.raises(sa.exc.DBAPIError):
            schema.migrate(database)
        assert sa.inspect(database.engine).get_table_names() == tables


@pytest.mark.parametrize(
    ("made", "named"),
    [
        ("TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num", "alembic_version"),
        ("TABLE alembic_version AS SELECT 'games' AS version_num", "alembic_version"),
        ("TABLE alembic_version (version_num TEXT)", "alembic_version"),
        ("TABLE Events (mine TEXT)", "events"),
        ("VIEW games AS SELECT 1 AS mine", "games"),
    ],
)
def test_another_programs_database_is_named_as_such_and_left_alone(new_database, made, named):
    url = new_database(blank=True)
    with closing(Database(url)) as database:
        with database.atomic() as connection:
            connection.exec_driver_sql(f"CREATE {made}")
        tables = sa.inspect(database.engine).get_table_names()
        with pytest.raises(Conflict, match=f"another program's, which has its own {named}\\."):
            schema.migrate(database)
        assert sa.inspect(database.engine).get_table_names() == tables


def test_tables_under_other_names_are_no_obstacle(new_database):
    with closing(Database(new_database(blank=True))) as database:
        with database.atomic() as connection:
            connection.exec_driver_sql("CREATE TABLE spatial_ref_sys (mine TEXT)")
        schema.migrate(database)
        assert schema.stored_revisions(database)


def test_a_newer_database_is_refused(new_database):
    url = new_database(blank=True)
    with closing(Database(url)) as database:
        with database.atomic() as connection:
            schema.upgrade(connection, ["games"])
            connection.exec_driver_sql(FROM_THE_FUTURE)
        tables = sa.inspect(database.engine).get_table_names()
        assert_refused_as_newer(url)
        assert sa.inspect(database.engine).get_table_names() == tables


@pytest.mark.parametrize("left", ["with a rollback journal", "closed", "by a crash"])
def test_a_newer_sqlite_file_keeps_every_byte(sqlite_template, tmp_path, left):
    written, refused = tmp_path / "written", tmp_path / "refused"
    written.mkdir()
    shutil.copyfile(sqlite_template, written / "dealer.db")
    with closing(sqlite3.connect(written / "dealer.db", isolation_level=None)) as newer:
        if left == "with a rollback journal":
            newer.execute("PRAGMA journal_mode=DELETE")
        newer.execute(FROM_THE_FUTURE)
        if left != "by a crash":
            newer.close()
        shutil.copytree(written, refused)

    def contents():
        """The -shm file is an index that SQLite makes afresh, and holds no data."""
        return {p.name: p.read_bytes() for p in refused.iterdir() if not p.name.endswith("-shm")}

    before = contents()
    assert_refused_as_newer(f"sqlite:///{refused / 'dealer.db'}")
    assert contents() == before
