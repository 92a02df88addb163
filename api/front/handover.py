"""How a route leaves its connection open without keeping its thread."""

from collections.abc import Awaitable, Callable

from flask import request

Follow = Callable[[Callable[[bytes], Awaitable[None]]], Awaitable[None]]
"""Runs on the event loop, and is given the means to write more of the body."""

KEY = "dealer.follow"


def hand_over(follow: Follow) -> None:
    """`follow` goes on from the route's answer. With no front, that answer is all there is."""
    request.environ[KEY] = follow
