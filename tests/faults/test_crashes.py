import socket
import subprocess
import sys
from contextlib import closing
from json import dumps
from pathlib import Path

import pytest

from infrastructure.storage.database import Database
from tests.support.running_game import (
    MOVES,
    RunningGame,
    is_listening,
    until,
)


def kills(*arguments):
    command = [sys.executable, "-m", "tests.kills", *arguments]
    root = Path(__file__).parents[2]
    return subprocess.run(
        command, capture_output=True, text=True, cwd=root, timeout=120, check=False
    )


def test_kill_9_under_load_loses_no_acknowledged_move(new_database):
    done = kills("2", new_database())
    assert (done.returncode, done.stderr) == (0, "")
    assert "2 kills lost none" in done.stdout


@pytest.mark.databases("sqlite")
def test_a_move_that_is_acknowledged_and_not_stored_is_noticed(new_database):
    done = kills("1", new_database(), "--lose-one")
    assert done.returncode == 1
    assert "After kill 1, the log lacks 1 acknowledged" in done.stderr


@pytest.mark.databases("sqlite")
def test_a_worker_does_not_outlive_its_killed_server(serve, new_database):
    server = serve(new_database())
    server.process.kill()
    try:
        until(lambda: not is_listening(server.port))
    finally:
        server.kill()


def test_sigterm_lets_a_move_in_flight_be_stored_and_answered(serve, new_database):
    url = new_database()
    server = serve(url)
    game, body = RunningGame(server), dumps({"move": MOVES[0]})
    head = [
        f"PUT {game.path}/phases/round-1/submission HTTP/1.1",
        "Host: 127.0.0.1",
        f"Authorization: Bearer {game.tokens['Ada']}",
        f"Content-Length: {len(body)}",
        "Expect: 100-continue",
    ]
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall("\r\n".join([*head, "", ""]).encode())
        assert line.recv(1024).startswith(b"HTTP/1.1 100")
        server.process.terminate()
        until(lambda: not is_listening(server.port))
        line.sendall(body.encode())
        answer = line.makefile("rb").read().decode()

    assert answer.startswith("HTTP/1.1 200")
    assert server.process.wait(60) == 0
    assert "Killing" not in server.output.read_text()
    with closing(Database(url)) as database, database.connect() as connection:
        topics = connection.exec_driver_sql("SELECT topic FROM events").scalars().all()
    assert topics.count("game.move_submitted") == 1


@pytest.mark.databases("postgresql")
def test_sigterm_lets_the_timer_finish_the_deadline_that_it_has_begun(serve, new_database):
    url = new_database()
    server = serve(url)
    game = RunningGame(server, phase_seconds=2)
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    closed = "SELECT count(*) FROM events WHERE topic = 'game.phase_resolved'"
    with closing(Database(url)) as database:
        with database.atomic(game.id) as connection:
            until(lambda: connection.exec_driver_sql(waiting).scalar())
            before = connection.exec_driver_sql(closed).scalar()
            server.process.terminate()
            until(lambda: not is_listening(server.port))
            connection.exec_driver_sql("SELECT pg_sleep(0.5)")
            assert server.process.poll() is None
        assert server.process.wait(60) == 0
        with database.connect() as connection:
            assert connection.exec_driver_sql(closed).scalar() == before + 1
