"""A worker's open streams. They wait on the event loop, and one thread reads for them all."""

import asyncio
import contextvars
import itertools
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import structlog

from application.streams.subscriptions import Subscription, Subscriptions

log = structlog.get_logger()

FIRST_BEAT_SECONDS = 1
"""Early, so that a client soon knows that no proxy holds the stream back."""
BEAT_SECONDS = 15
RECHECK_SECONDS = 15
"""Each stream is checked this often, in case a change came with no notice."""
MOST_WRITES = 1_000
"""The server cannot tell how much a client has left unread, so this is what bounds it."""
_RETRY_SECONDS = 1.0
_REST_PER_SECOND_OF_WORK = 4
_LONGEST_REST_SECONDS = 0.05


class Allowance(NamedTuple):
    key: str
    streams: int


@dataclass(eq=False)
class _Stream:
    subscription: Subscription
    digest: str | None
    """The latest that was read, and None once the stream must end."""
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    is_beat_due: bool = False
    timer: asyncio.TimerHandle = field(init=False)

    def beat_at(self, loop: asyncio.AbstractEventLoop, at: float) -> None:
        """And on from there, whatever else is sent."""

        def beat() -> None:
            self.is_beat_due = True
            self.woken.set()
            self.beat_at(loop, at + BEAT_SECONDS)

        self.timer = loop.call_at(at, beat)


class Subscribers:
    """`follow` runs on the event loop, which alone changes this. The rest is for any thread."""

    def __init__(self, subscriptions: Subscriptions) -> None:
        self._subscriptions = subscriptions
        self._all: set[_Stream] = set()
        self._by_topic: dict[str, set[_Stream]] = {}
        self._counts = Counter[Allowance | None]()
        self._due: set[_Stream] = set()
        self._loop: asyncio.AbstractEventLoop
        self._has_due: asyncio.Event
        self._tasks: list[asyncio.Task[None]] = []

    def __len__(self) -> int:
        return len(self._all)

    def is_used_up(self, allowance: Allowance | None) -> bool:
        return allowance is not None and self._counts[allowance] >= allowance.streams

    def changed(self, topics: Iterable[str]) -> None:
        if followed := [topic for topic in topics if topic in self._by_topic]:
            self._check_soon(each for topic in followed for each in self._by_topic.get(topic, ()))

    def recheck_all(self) -> None:
        if self._all:
            self._check_soon(self._all)

    async def follow(
        self,
        subscription: Subscription,
        told: str,
        allowance: Allowance | None,
        tell: Callable[[str | None], Awaitable[None]],
    ) -> None:
        """Tells each new digest, or None for a beat. A slow reader is told only the latest."""
        if self.is_used_up(allowance):
            return
        stream = _Stream(subscription, told)
        with self._opened(stream, allowance), suppress(TimeoutError):
            # A client that takes in nothing is given up on, once it has missed two beats.
            async with asyncio.timeout(2 * BEAT_SECONDS) as patience:
                for _ in range(MOST_WRITES):
                    while stream.digest == told and not stream.is_beat_due:
                        stream.woken.clear()
                        await stream.woken.wait()
                    if stream.digest is None:
                        return
                    if stream.is_beat_due:
                        stream.is_beat_due = False
                        await tell(None)
                        patience.reschedule(self._loop.time() + 2 * BEAT_SECONDS)
                    else:
                        await tell(told := stream.digest)

    @contextmanager
    def _opened(self, stream: _Stream, allowance: Allowance | None) -> Iterator[None]:
        if not self._all:
            self._loop, self._has_due = asyncio.get_running_loop(), asyncio.Event()
            self._tasks = [
                asyncio.create_task(work, context=contextvars.Context())
                for work in (self._check_those_due(), self._recheck_in_turn())
            ]
        self._all.add(stream)
        self._counts[allowance] += 1
        for topic in stream.subscription.topics:
            self._by_topic.setdefault(topic, set()).add(stream)
        self._make_due([stream])  # Its view may have changed since the request read it.
        stream.beat_at(self._loop, self._loop.time() + FIRST_BEAT_SECONDS)
        try:
            yield
        finally:
            stream.timer.cancel()
            for topic in stream.subscription.topics:
                self._by_topic[topic].remove(stream)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]
            self._counts[allowance] -= 1
            if not self._counts[allowance]:
                del self._counts[allowance]
            self._all.remove(stream)
            if not self._all:
                for task in self._tasks:
                    task.cancel()

    def _check_soon(self, streams: Iterable[_Stream]) -> None:
        """`streams` is gone through on the event loop."""
        with suppress(RuntimeError):  # The loop has closed, and the command must still succeed.
            self._loop.call_soon_threadsafe(self._make_due, streams)

    def _make_due(self, streams: Iterable[_Stream]) -> None:
        self._due.update(streams)
        if self._due:
            self._has_due.set()

    async def _check_those_due(self) -> None:
        is_failing = False
        while True:
            await self._has_due.wait()
            self._has_due.clear()
            due, self._due, began = self._due & self._all, set(), self._loop.time()
            try:
                await self._check(due)
            except Exception:
                if not is_failing:
                    log.exception("streams_unchecked")
                is_failing, rest = True, _RETRY_SECONDS
                self._make_due(due)
            else:
                # A busy server thus reads for many commits at once, and an idle one without delay.
                worked = self._loop.time() - began
                rest = min(worked * _REST_PER_SECOND_OF_WORK, _LONGEST_REST_SECONDS)
                is_failing = False
            await asyncio.sleep(rest)

    async def _check(self, streams: set[_Stream]) -> None:
        asked = [stream.subscription for stream in streams]
        digests = await self._loop.run_in_executor(None, self._subscriptions.digests, asked)
        for stream in streams:
            if stream.digest not in (None, digest := digests.get(stream.subscription)):
                stream.digest = digest
                stream.woken.set()

    async def _recheck_in_turn(self) -> None:
        """A few views each second, so that no notice waits behind them all."""
        for turn in itertools.cycle(range(RECHECK_SECONDS)):
            await asyncio.sleep(1)
            self._make_due(
                each for each in self._all if hash(each.subscription.view) % RECHECK_SECONDS == turn
            )
