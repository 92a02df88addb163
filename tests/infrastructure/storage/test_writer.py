"""Transactions that share a commit are each kept or undone as if they had run alone."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from infrastructure.storage import writer
from infrastructure.storage.database import UNAVAILABLE, Database
from infrastructure.storage.tables import hostings

pytestmark = pytest.mark.databases("sqlite")


class Commands:
    def __init__(self, database):
        self.database, self.called_back = database, []

    def add(self, name, owed=None, then=lambda _: None):
        with self.database.owing(owed), self.database.atomic() as connection:
            connection.execute(hostings.insert().values(scope=name, host_id="host"))
            self.database.after_commit(lambda: self.called_back.append(name))
            then(connection)
        return owed

    @property
    def stored(self):
        """As another connection sees them."""
        with self.database.snapshot() as connection:
            return sorted(connection.scalars(sa.select(hostings.c.scope)))


@pytest.fixture
def commands(new_database):
    with closing(Database(new_database())) as database:
        yield Commands(database)


def pay(owed):
    for each in owed:
        each()


def refuse(_):
    raise KeyError


def lose_everything(connection):
    """As SQLite does when the disk is full."""
    connection.exec_driver_sql("ROLLBACK")


def test_what_is_owed_is_stored_by_one_commit_and_only_then_made_known(commands):
    first, second = commands.add("a", []), commands.add("b", [])
    assert (commands.stored, commands.called_back) == ([], [])
    pay(first)
    assert (commands.stored, commands.called_back) == (["a", "b"], ["a"])
    later = commands.add("c", [])
    pay(second)
    assert (commands.stored, commands.called_back) == (["a", "b"], ["a", "b"])
    pay(later)
    assert commands.stored == ["a", "b", "c"]


def test_a_transaction_that_owes_nothing_commits_those_before_it_too(commands):
    owed = commands.add("a", [])
    commands.add("b")
    assert commands.stored == ["a", "b"]
    pay(owed)
    assert commands.called_back == ["b", "a"]


def test_a_refusal_undoes_only_its_own_work_and_rests_on_nothing_uncommitted(commands):
    debts, refused = [commands.add(name, []) for name in "ab"], []
    with pytest.raises(KeyError):
        commands.add("c", refused, then=refuse)
    assert commands.stored == ["a", "b"]
    for owed in (*debts, refused):
        pay(owed)
    assert commands.called_back == ["a", "b"]


@pytest.mark.parametrize("ending", [lose_everything, lambda each: refuse(lose_everything(each))])
def test_when_a_group_is_lost_all_in_it_are_told_and_the_next_starts_afresh(commands, ending):
    owed = commands.add("a", [])
    with pytest.raises(UNAVAILABLE):
        commands.add("b", [], then=ending)
    commands.add("c")
    with pytest.raises(UNAVAILABLE):
        pay(owed)
    assert (commands.stored, commands.called_back) == (["c"], ["c"])


def test_a_savepoint_that_fails_loses_nobody_s_work_in_silence(commands):
    def deny_savepoints(connection):
        connection.connection.dbapi_connection.set_authorizer(
            lambda action, verb, *_: (action, verb) == (sqlite3.SQLITE_SAVEPOINT, "BEGIN")
        )

    commands.add("a", [])
    owed = commands.add("b", [], then=deny_savepoints)
    with pytest.raises(sa.exc.DatabaseError):
        commands.add("c", [])
    with pytest.raises(UNAVAILABLE):
        pay(owed)
    assert commands.stored == []


def test_a_writer_that_waits_too_long_is_refused_and_harms_nobody(commands, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_TIMEOUT_SECONDS", 0.01)
    with ThreadPoolExecutor(1) as pool, commands.database.atomic():
        commands.add("a")
        assert isinstance(pool.submit(commands.add, "b").exception(), sa.exc.TimeoutError)
    assert commands.stored == ["a"]
