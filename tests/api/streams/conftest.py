"""Streams on an event loop that runs only when a test asks, by a clock that the test moves."""

import asyncio
import json
import re
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from api.http import event_streams


class _AtOnce(ThreadPoolExecutor):
    def submit(self, work, *arguments):
        done = Future()
        try:
            done.set_result(work(*arguments))
        except Exception as error:
            done.set_exception(error)
        return done


class Stream:
    def __init__(self, loop, response, follow):
        self.loop = loop
        self.response = response
        self.received = [(loop.time(), response.get_data())]
        self.is_read = asyncio.Event()
        self.is_read.set()
        self.task = loop.create_task(follow(self._write))
        self._taken = 0

    async def _write(self, piece):
        self.received.append((self.loop.time(), piece))
        await self.is_read.wait()

    def news(self):
        """The ETags in the events since this was last asked."""
        self.loop.settle()
        fresh, self._taken = self.received[self._taken :], len(self.received)
        data = re.findall(rb"^data: (.*)$", b"".join(piece for _, piece in fresh), re.MULTILINE)
        return [json.loads(each)["etag"] for each in data]

    @property
    def has_ended(self):
        self.loop.settle()
        return self.task.done() and self.task.result() is None


class Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.seconds = 0
        super().__init__()
        self.set_default_executor(_AtOnce())
        self.handed_over = []

    def time(self):
        return self.seconds

    def settle(self):
        for _ in range(12):
            self.run_until_complete(asyncio.sleep(0))

    def wait(self, seconds):
        for _ in range(seconds):
            self.settle()
            self.seconds += 1
        self.settle()

    def keep_open(self, response):
        assert response.status_code == 200, response.text
        return Stream(self, response, self.handed_over.pop())

    def follow(self, scope, who, **more):
        stream = self.keep_open(scope.request("GET", "/stream", who, **more))
        self.settle()
        return stream


@pytest.fixture
def loop(monkeypatch):
    loop = Loop()
    monkeypatch.setattr(event_streams, "hand_over", loop.handed_over.append)
    yield loop
    for task in asyncio.all_tasks(loop):
        task.cancel()
    loop.settle()
    loop.close()
