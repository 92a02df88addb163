"""What a route can ask about the request that it is serving."""

from flask import current_app, g

from api.wiring import Dealer
from application.callers import Caller, Visitor


def dealer() -> Dealer:
    wired: Dealer = current_app.extensions["dealer"]
    return wired


def caller() -> Caller:
    found: Caller = g.caller
    return found


def visitor() -> Visitor:
    """The caller, as let in to the game that the path names."""
    found: Visitor = g.visitor
    return found
