"""The eventsourcing library's own test cases for recorders, run on ours."""

from contextlib import closing
from uuid import uuid4

import pytest
from eventsourcing.persistence import ProgrammingError
from eventsourcing.tests import persistence

from infrastructure.storage.database import Database
from infrastructure.storage.recorder import SqlRecorder


@pytest.fixture
def recorder(new_database):
    with closing(Database(new_database())) as database:
        yield SqlRecorder(database)


# The library's other cases assert nothing and only print timings.
@pytest.mark.parametrize(
    ("case", "name"),
    [
        (persistence.AggregateRecorderTestCase, "test_insert_and_select"),
        (persistence.ApplicationRecorderTestCase, "test_insert_select"),
        (persistence.ApplicationRecorderTestCase, "test_concurrent_no_conflicts"),
    ],
)
def test_the_recorder_passes_the_librarys_case(recorder, database_kind, case, name):
    class Ours(case):
        # On PostgreSQL, an insert that fails still uses up its ids.
        EXPECT_CONTIGUOUS_NOTIFICATION_IDS = database_kind == "sqlite"

        def create_recorder(self):
            return recorder

        def new_originator_id(self):
            return uuid4().hex

    if case is persistence.AggregateRecorderTestCase:
        # That case is for recorders that number nothing, and wants None in place of ids.
        insert = recorder.insert_events

        def insert_without_ids(events):
            insert(events)

        recorder.insert_events = insert_without_ids
    Ours(name).debug()


def test_the_whole_log_cannot_be_followed(recorder):
    with pytest.raises(ProgrammingError, match="commit order"):
        recorder.subscribe()
