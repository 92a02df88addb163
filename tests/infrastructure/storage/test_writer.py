"""Commands that share a commit are each kept or undone as if they had run alone."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from contextvars import Context

import pytest
import sqlalchemy as sa

from infrastructure.storage import writer
from infrastructure.storage.database import UNAVAILABLE, Database
from infrastructure.storage.tables import hostings

pytestmark = pytest.mark.databases("sqlite")


@pytest.fixture
def database(new_database, monkeypatch):
    monkeypatch.setattr(writer, "COMPANY_SECONDS", 30)
    with closing(Database(new_database())) as opened:
        yield opened


def stored(database):
    """As another connection sees them."""
    with database.snapshot() as connection:
        return set(connection.scalars(sa.select(hostings.c.scope)))


def together(database, **endings):
    """Each adds its name, does its ending and calls the next. Gives what each learnt on leaving."""
    line, outcomes, called_back = list(endings), {}, []

    def command(name):
        writer.call_next_writer.set(call_next)
        with database.atomic() as connection:
            connection.execute(hostings.insert().values(scope=name, host_id="host"))
            database.after_commit(lambda: called_back.append(name))
            endings[name](connection)
        return stored(database)

    def call_next():
        if not line:
            return False
        name = line.pop(0)
        outcomes[name] = pool.submit(Context().run, command, name)
        return True

    with ThreadPoolExecutor(len(line)) as pool:
        call_next()
        outcomes[next(iter(endings))].exception(20)
    return {n: each.exception() or each.result() for n, each in outcomes.items()}, set(called_back)


def nothing(_):
    pass


def refuse(_):
    raise KeyError


def lose_everything(connection):
    """As SQLite does when the disk is full."""
    connection.exec_driver_sql("ROLLBACK")


def test_nobody_is_answered_before_the_one_commit_that_holds_them_all(database):
    seen = []
    outcomes, called_back = together(
        database, a=nothing, b=nothing, c=lambda _: seen.append(stored(database))
    )
    assert seen == [set()]
    assert outcomes == {name: set("abc") for name in "abc"}
    assert called_back == set("abc")


def test_a_refusal_undoes_only_its_own_command(database):
    outcomes, called_back = together(database, a=nothing, b=nothing, c=refuse)
    assert isinstance(outcomes.pop("c"), KeyError)
    assert outcomes == {name: set("ab") for name in "ab"}
    assert called_back == set("ab")


@pytest.mark.parametrize("is_noticed", [True, False])
def test_when_a_group_is_lost_all_in_it_are_told_and_the_next_starts_afresh(database, is_noticed):
    def ending(connection):
        lose_everything(connection)
        if is_noticed:
            refuse(connection)

    outcomes, called_back = together(database, a=nothing, b=ending, c=nothing)
    assert [isinstance(each, UNAVAILABLE) for each in outcomes.values()] == [True, True]
    assert (stored(database), called_back) == (set(), set())
    assert together(database, d=nothing)[0] == {"d": {"d"}}


def test_a_command_commits_itself_if_the_one_that_it_called_writes_nothing(database, monkeypatch):
    def command():
        writer.call_next_writer.set(lambda: True)
        with database.atomic() as connection:
            connection.execute(hostings.insert().values(scope="a", host_id="host"))

    monkeypatch.setattr(writer, "COMPANY_SECONDS", 0.001)
    Context().run(command)
    assert stored(database) == {"a"}


def test_a_writer_that_waits_too_long_is_refused_and_harms_nobody(database, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_TIMEOUT_SECONDS", 0.01)
    refused = threading.Event()

    def second():
        with suppress(sa.exc.TimeoutError), database.atomic():
            return
        refused.set()

    with ThreadPoolExecutor(1) as pool, database.atomic() as connection:
        connection.execute(hostings.insert().values(scope="a", host_id="host"))
        pool.submit(second).result()
    assert refused.is_set()
    assert stored(database) == {"a"}
