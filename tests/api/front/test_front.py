"""The front alone, driven as an ASGI server would, before a Flask application that keeps notes."""

import asyncio
import functools
import json
import threading

import pytest
import sqlalchemy as sa
from flask import Flask, Response, request
from structlog.testing import capture_logs

from api.front import answers, lanes, streams, transfers
from api.front import app as front_app
from api.front.app import Front
from api.front.handover import hand_over, owed
from api.http.bodies import MAX_BODY_BYTES, JsonRequest

CHUNKED = {"transfer-encoding": "chunked"}


class Client:
    def __init__(self, front, method, path, headers=None, query=b"", reads=True):
        self._reads = reads
        self._incoming, self.sent = asyncio.Queue(), []
        scope = {"type": "http", "http_version": "1.1", "method": method, "path": path}
        scope["headers"] = [(k.encode(), str(v).encode()) for k, v in (headers or {}).items()]
        scope["query_string"] = query
        self.task = asyncio.create_task(front(scope, self._incoming.get, self._keep))

    async def _keep(self, message):
        self.sent.append(message)
        if "body" in message and not self._reads:
            await asyncio.Future()

    async def write(self, body, more=True):
        self._incoming.put_nowait({"type": "http.request", "body": body, "more_body": more})
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        return self

    def hang_up(self):
        self._incoming.put_nowait({"type": "http.disconnect"})

    async def answer(self):
        await self.task
        body = b"".join(each.get("body", b"") for each in self.sent)
        status = self.sent[0]["status"]
        return status, json.loads(body)["code"] if body.startswith(b"{") else body


class Served:
    def __init__(self):
        self.app = app = Flask(__name__)
        app.request_class = JsonRequest
        self.bodies, self.let_go, self.fronts = [], threading.Event(), []
        self.steps = []

        @app.route("/<path:_>", methods=["GET", "POST"])
        def echo(_):
            self.bodies.append(request.get_data())
            return request.args.get("say", "") or self.bodies[-1]

        @app.route("/readyz")
        @app.route("/held", methods=["GET", "POST"])
        def held():
            return str(self.let_go.wait(20))

        @app.post("/move/<name>")
        def move(name):
            def commit():
                self.steps.append(f"commit {name}")
                if name == "lost":
                    raise sa.exc.OperationalError("COMMIT", None, OSError())
                if name == "broken":
                    raise KeyError(name)

            self.steps.append(f"decide {name}")
            owed().append(commit)
            return name

        @app.get("/from")
        def forwarded():
            return f"{request.headers['X-Forwarded-For']} {request.headers['Idempotency-Key']}"

        @app.get("/long")
        def long():
            return Response(bytes([n]) * 500_000 for n in range(5))

        @app.get("/stream")
        def stream():
            async def follow(write):
                await write(b" and more")
                await asyncio.Future()

            hand_over(follow)
            return "first"

    def front(self, threads=2, connections=100, in_turn=True):
        front = Front(self.app, threads=threads, connections=connections, in_turn=in_turn)
        self.fronts.append(front)
        return functools.partial(Client, front)


@pytest.fixture
def served():
    yield (made := Served())
    made.let_go.set()
    for front in made.fronts:
        front.close()


def on_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 15))

    return run


async def until(is_so):
    while not is_so():
        await asyncio.sleep(0.001)


@on_a_loop
async def test_stalled_uploads_take_no_thread_and_one_that_is_cut_off_does_nothing(served):
    ask = served.front()
    stalled = [await ask("POST", "/sheet", CHUNKED).write(b"B,3") for _ in range(20)]
    whole = await ask("POST", "/sheet", {"content-length": 4}).write(b"A,")
    assert await (await whole.write(b"12", more=False)).answer() == (200, b"A,12")
    for each in stalled:
        each.hang_up()
        assert await each.answer() == (400, "bad_request")
    assert served.bodies == [b"A,12"]


@on_a_loop
async def test_a_body_that_drips_runs_out_of_time_and_a_steady_one_does_not(served, monkeypatch):
    monkeypatch.setattr(transfers, "SECONDS", 0.5)
    ask, piece = served.front(), bytes(transfers.BYTES_FOR_A_SECOND)
    drips, steady = ask("POST", "/a", CHUNKED), ask("POST", "/a", CHUNKED)
    while not drips.task.done():
        await drips.write(b"x")
        await steady.write(piece)
        await asyncio.sleep(0.02)
    assert await drips.answer() == (408, "request_timeout")
    assert (await (await steady.write(b"", more=False)).answer())[0] == 200


@on_a_loop
async def test_a_body_past_its_size_is_refused_before_its_end(served):
    ask = served.front()
    assert (await ask("POST", "/a", {"content-length": 10**10}).answer())[0] == 413
    endless = await ask("POST", "/a", CHUNKED).write(bytes(MAX_BODY_BYTES + 1))
    assert (await endless.answer())[0] == 413
    assert served.bodies == []


@pytest.mark.parametrize("short_of", ["bytes", "connections"])
@on_a_loop
async def test_the_upload_that_is_silent_longest_makes_room(served, monkeypatch, short_of):
    monkeypatch.setattr(transfers, "UPLOAD_BYTES", 10 if short_of == "bytes" else 100)
    ask = served.front(connections=2 if short_of == "connections" else 100)
    for _ in range(2):  # All the room comes back.
        oldest, silent = [await ask("POST", "/a", CHUNKED).write(b"abc") for _ in range(2)]
        await oldest.write(b"d")
        new = await ask("POST", "/a", CHUNKED).write(b"12345", more=False)
        assert await new.answer() == (200, b"12345")
        assert await silent.answer() == (503, "server_busy")
        assert await (await oldest.write(b"e", more=False)).answer() == (200, b"abcde")


@on_a_loop
async def test_past_the_limit_of_connections_the_answer_is_503_until_there_is_room(served):
    ask = served.front(connections=4)
    waiting = [ask("POST", "/held") for _ in range(4)]
    refused = ask("GET", "/a")
    assert await refused.answer() == (503, "server_busy")
    assert (b"Retry-After", b"2") in refused.sent[0]["headers"]
    served.let_go.set()
    assert [await each.answer() for each in waiting] == [(200, b"True")] * 4
    assert await ask("GET", "/a").answer() == (200, b"")


@on_a_loop
async def test_streams_leave_room_for_moves_and_end_with_their_client_or_the_server(served):
    ask = served.front(connections=4)
    leaves, *stay = opened = [ask("GET", "/stream") for _ in range(3)]
    await until(lambda: all(len(each.sent) == 3 for each in opened))
    assert await ask("GET", "/stream").answer() == (503, "server_busy")
    assert await ask("POST", "/a").answer() == (200, b"")
    leaves.hang_up()
    await leaves.task
    stay.append(ask("GET", "/stream"))
    await until(lambda: len(stay[-1].sent) == 3)
    served.fronts[0].stop_waiting()
    assert [await each.answer() for each in stay] == [(200, b"first and more")] * 3
    assert b"Content-Length" not in dict(leaves.sent[0]["headers"])


@pytest.mark.parametrize("in_turn", [True, False])
@on_a_loop
async def test_held_commands_fail_readiness_and_hold_up_nothing_else(served, monkeypatch, in_turn):
    monkeypatch.setattr(front_app, "READY_SECONDS", 0.05)
    ask = served.front(in_turn=in_turn)
    held = [ask("POST", "/held") for _ in range(3)] + [ask("GET", "/held")]
    assert await ask("GET", "/readyz").answer() == (503, "storage_unavailable")
    for method, path in ("GET", "/view"), ("GET", "/healthz"), ("POST", "/v1/discord/interactions"):
        assert await ask(method, path).answer() == (200, b"")
    served.let_go.set()
    assert [await each.answer() for each in held] == [(200, b"True")] * 4


@on_a_loop
async def test_a_request_that_has_waited_too_long_is_not_run_late(served, monkeypatch):
    ask = served.front(threads=1)
    first, late = ask("POST", "/held"), ask("POST", "/a")
    await asyncio.sleep(0.01)
    monkeypatch.setattr(answers, "SECONDS_IN_LINE", 0)
    served.let_go.set()
    assert await late.answer() == (503, "server_busy")
    assert served.bodies == []
    await first.task


@on_a_loop
async def test_moves_in_line_are_all_decided_and_then_committed_and_answered(served, monkeypatch):
    monkeypatch.setattr(lanes, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(lanes, "BATCH_SECONDS", 60)
    ask = served.front()
    _, kept, lost = [ask("POST", path) for path in ("/held", "/move/kept", "/move/lost")]
    await asyncio.sleep(0)
    served.let_go.set()
    assert await kept.answer() == (200, b"kept")
    assert served.steps == ["decide kept", "decide lost", "commit kept", "commit lost"]
    assert await lost.answer() == (503, "storage_unavailable")


@pytest.mark.parametrize("threads", [1, 2])
@on_a_loop
async def test_a_move_does_not_wait_for_a_slow_command_behind_it(served, monkeypatch, threads):
    monkeypatch.setattr(lanes, "BATCH_SECONDS", 60)
    ask = served.front(threads=threads)
    move, slow = ask("POST", "/move/a"), ask("POST", "/held")
    assert await move.answer() == (200, b"a")
    assert served.steps == ["decide a", "commit a"]
    served.let_go.set()
    await slow.task


@on_a_loop
async def test_a_long_answer_comes_whole_in_pieces_and_a_query_need_not_be_ascii(served):
    ask = served.front()
    long = ask("GET", "/long")
    assert await long.answer() == (200, b"".join(bytes([n]) * 500_000 for n in range(5)))
    assert max(len(each.get("body", "")) for each in long.sent) == transfers.SLICE_BYTES
    assert await ask("GET", "/a", query="say=é".encode()).answer() == (200, "é".encode())


@pytest.mark.parametrize("short_of", ["bytes", "connections", "time"])
@on_a_loop
async def test_an_answer_that_is_not_read_is_given_up(served, monkeypatch, short_of):
    monkeypatch.setattr(transfers, "DOWNLOAD_BYTES", 2 * 10 ** (6 if short_of == "bytes" else 9))
    ask = served.front(connections=1 if short_of == "connections" else 100)
    with monkeypatch.context() as briefly:
        briefly.setattr(transfers, "SECONDS_FOR_A_SLICE", 0.01 if short_of == "time" else 60)
        unread = ask("GET", "/long", reads=False)
        await until(lambda: len(unread.sent) == 2)
    assert len((await ask("GET", "/long").answer())[1]) == 2_500_000
    assert await unread.answer() == (200, bytes(transfers.SLICE_BYTES))


@on_a_loop
async def test_a_stream_that_is_not_read_can_still_be_ended(served, monkeypatch):
    monkeypatch.setattr(streams, "SECONDS_TO_END", 0.01)
    unread = served.front()("GET", "/stream", reads=False)
    await until(lambda: len(unread.sent) == 2)
    served.fronts[0].stop_waiting()
    assert await unread.answer() == (200, b"first")


@on_a_loop
async def test_senders_take_turns_and_each_keeps_their_order(served):
    ask = served.front(threads=1)
    asked = [ask("POST", "/held", {"cookie": "held"})]
    for name, headers in {"a": {}, "b": {"authorization": "b"}, "c": {"cookie": "c"}}.items():
        asked += [ask("POST", f"/move/{name}{n}", headers) for n in range(2)]
    await asyncio.sleep(0)
    served.let_go.set()
    await asyncio.gather(*(each.task for each in asked))
    assert [step[-2:] for step in served.steps[::2]] == ["a0", "b0", "c0", "a1", "b1", "c1"]


@on_a_loop
async def test_a_client_cannot_add_to_what_a_proxy_says_of_it(served):
    headers = {"x-forwarded-for": "true", "x_forwarded-for": "false", "idempotency_key": "kept"}
    assert await served.front()("GET", "/from", headers).answer() == (200, b"true kept")


@on_a_loop
async def test_a_failure_outside_flask_goes_to_our_log_and_not_the_server_s(served):
    with capture_logs() as lines:
        assert await served.front()("POST", "/move/broken").answer() == (500, "internal_error")
    assert lines[0]["event"] == "request_failed"
