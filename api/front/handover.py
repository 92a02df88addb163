"""What a route can leave to the front: an open connection, or its commit."""

from collections.abc import Awaitable, Callable

from flask import request

from infrastructure.storage.writer import Owed

Follow = Callable[[Callable[[bytes], Awaitable[None]]], Awaitable[None]]
"""Runs on the event loop, and is given the means to write more of the body."""

KEY = "dealer.follow"
OWED = "dealer.owed"


def hand_over(follow: Follow) -> None:
    """`follow` goes on from the route's answer. With no front, that answer is all there is."""
    request.environ[KEY] = follow


def owed() -> Owed | None:
    """The front sends the route's answer only when all of this is done. With no front, None."""
    found: Owed | None = request.environ.get(OWED)
    return found
