from contextlib import ExitStack

import pytest

from tests.support.server import running


@pytest.fixture
def serve(new_database, tmp_path):
    """Starts a real server. It depends on `new_database` so as to stop before that is dropped."""
    with ExitStack() as stack:

        def start(url, *arguments, **variables):
            command = ("serve", "--database", url, *arguments)
            return stack.enter_context(running(tmp_path, *command, **variables))

        yield start
