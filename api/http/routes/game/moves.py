"""Sending moves."""

from pydantic import BaseModel, Field

from api.front.handover import owed
from api.http.bodies import Body, Strict
from api.http.context import dealer, visitor
from api.http.parameters import PhasePath
from api.http.routing import Routes, Who
from application.game.submissions import Accepted, Sending, Understood
from domain.model import Model

routes = Routes("Moves", "/v1/games/<game_id>/phases/<phase>")


class SendingBody(Strict, Sending):
    pass


class TemplateQuery(BaseModel):
    player: str | None = Field(default=None, description="For a host: whose template")


class MoveTemplate(Model):
    template: str | None = Field(description="Null unless you can type a move in this phase now")


class Lock(Body):
    locked: bool = True


@routes.put("/submission", Who.TOKEN, Accepted)
def submit_move(path: PhasePath, body: SendingBody) -> Accepted:
    """Send a move, in place of any sent before"""
    wired = dealer()
    with wired.database.owing(owed()):  # Moves that wait together share one sync.
        return wired.submissions.submit(visitor(), path.phase, body)


@routes.post("/check", Who.TOKEN, Understood)
def check_move(path: PhasePath, body: SendingBody) -> Understood:
    """Check a move without sending it"""
    return dealer().submissions.check(visitor(), path.phase, body)


@routes.get("/template", Who.TOKEN, MoveTemplate)
def read_template(path: PhasePath, query: TemplateQuery) -> MoveTemplate:
    """Lines to copy, fill in and send as `text`"""
    return MoveTemplate(template=dealer().queries.template(visitor(), path.phase, query.player))


@routes.put("/lock", Who.PLAYER, Lock)
def lock_in(path: PhasePath, body: Lock) -> Lock:
    """Say that the phase need not wait for you, or take that back"""
    dealer().submissions.lock_in(visitor(), path.phase, body.locked)
    return body
