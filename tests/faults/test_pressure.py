"""A real server, and clients that stall, hang up or crowd it."""

import socket
import sys
import time
from contextlib import ExitStack, closing

import pytest

from infrastructure.storage.database import Database
from tests.support.running_game import MOVES, RunningGame, until
from tests.support.server import DEALER
from tests.support.world import ADMIN

CHUNKED = "Transfer-Encoding: chunked"


def begin(server, line, *headers, body=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = [f"{line} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]
    connection.sendall("\r\n".join(head).encode() + body)
    return connection


def status(connection):
    return int(connection.recv(4096).split()[1])


@pytest.mark.databases("sqlite")
def test_stalled_idle_and_aborted_requests_stop_nobody_and_change_nothing(serve, new_database):
    server = serve(new_database())
    game, as_host = RunningGame(server), f"Authorization: Bearer {ADMIN}"
    phase, before = f"{game.path}/phases/round-1", game.get(server)
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(begin(server, "POST /sign-in", "Content-Length: 999", body=b"a"))
        aborted = [
            (f"POST {phase}/close", "Content-Length: 2", b""),
            (f"POST {phase}/close", CHUNKED, b""),
            (f"POST {phase}/close", CHUNKED, b"2\r\n{}\r\n"),
            (f"POST {game.path}/pause", CHUNKED, b"2\r\n{}\r\nnot a chunk\r\n"),
        ]
        for line, framing, body in aborted:
            begin(server, line, as_host, framing, body=body).close()
        until(lambda: server.output.read_text().count('"bad_request"') == len(aborted))
        too_long = begin(server, f"POST {game.path}/pause", as_host, f"Content-Length: {10**9}")
        assert status(stack.enter_context(too_long)) == 413
        assert game.get(server) == before
        assert game.send(server, "Ada", MOVES[0]).status_code == 200


@pytest.mark.databases("sqlite")
def test_past_its_connections_a_server_answers_503_and_stops_promptly(serve, new_database):
    server = serve(new_database(), DEALER_CONNECTIONS="8")
    game = RunningGame(server)
    with ExitStack() as stack:
        streams = [stack.enter_context(begin(server, f"GET {game.path}/stream")) for _ in range(9)]
        assert sorted(map(status, streams)) == [200] * 6 + [503] * 3
        assert game.send(server, "Ada", MOVES[0]).status_code == 200
        server.process.terminate()
        assert server.process.wait(20) == 0  # At 30 seconds the worker would be killed.


@pytest.mark.skipif(sys.platform != "linux", reason="Only there are idle connections closed")
@pytest.mark.databases("sqlite")
def test_idle_and_unread_connections_are_closed_when_in_the_way_and_a_stream_is_not(
    serve, new_database, tmp_path
):
    program = tmp_path / "limited"
    program.write_text(f'#!/bin/sh\nulimit -n 256\nexec "{DEALER}" "$@"\n')
    program.chmod(0o700)
    server = serve(new_database(), program=program)
    game = RunningGame(server)
    with ExitStack() as stack:
        stream = stack.enter_context(begin(server, f"GET {game.path}/stream"))
        assert status(stream) == 200
        for _ in range(300):  # Left to time out, they would take a minute.
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).send(b"GET")
        assert status(stack.enter_context(begin(server, "GET /readyz"))) == 200
        with begin(server, f"POST {game.path}/pause", f"Authorization: Bearer {ADMIN}") as pause:
            assert status(pause) == 200
        assert any(b"data:" in piece for piece in iter(lambda: stream.recv(4096), b""))
        unread = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        unread.sendall(b"GET /openapi/swagger/js/swagger-ui-bundle.js HTTP/1.1\r\n\r\n" * 20)
        assert status(unread) == 200
        time.sleep(0.5)  # For the system's buffers to fill.
        server.process.terminate()
        assert server.process.wait(20) == 0  # At 30 seconds the worker would be killed.


def test_readiness_fails_while_commands_are_locked_out(serve, new_database, database_kind):
    url = new_database()
    server = serve(url)
    game = RunningGame(server)
    with closing(Database(url)) as other, other.atomic() as connection:
        if database_kind == "postgresql":
            connection.exec_driver_sql("LOCK TABLE events IN EXCLUSIVE MODE")
        refused = server.request("GET", "/readyz", None)
        assert (refused.status_code, refused.json()["code"]) == (503, "storage_unavailable")
        assert server.request("GET", "/healthz", None).status_code == 200
        assert game.get(server, player="Ada")["phase"]["id"] == "round-1"
    until(lambda: server.request("GET", "/readyz", None).status_code == 200)
