"""Sending moves."""

from api.http.bodies import Body, Strict
from api.http.context import dealer, visitor
from api.http.parameters import PhasePath
from api.http.routing import Routes, Who
from application.submissions import Accepted, Sending, Understood

routes = Routes("Moves", "/v1/games/<game_id>/phases/<phase>")


class SendingBody(Strict, Sending):
    pass


class Lock(Body):
    locked: bool = True


@routes.put("/submission", Who.TOKEN, Accepted)
def submit_move(path: PhasePath, body: SendingBody) -> Accepted:
    """Send a move, in place of any sent before"""
    return dealer().submissions.submit(visitor(), path.phase, body)


@routes.post("/check", Who.TOKEN, Understood)
def check_move(path: PhasePath, body: SendingBody) -> Understood:
    """Check a move without sending it"""
    return dealer().submissions.check(visitor(), path.phase, body)


@routes.put("/lock", Who.PLAYER, Lock)
def lock_in(path: PhasePath, body: Lock) -> Lock:
    """Say that the phase need not wait for you, or take that back"""
    dealer().submissions.lock_in(visitor(), path.phase, body.locked)
    return body
