"""A host's running of a game."""

from datetime import timedelta
from typing import Self

from pydantic import AwareDatetime, Field, model_validator

from api.http.bodies import Body, Strict
from api.http.context import dealer, visitor
from api.http.parameters import GamePath, PhasePath
from api.http.routing import Routes, Who
from application.game.hosting import CloseResult
from application.sizes import Part
from domain.game.pace import Pace, Seconds
from domain.names import Aliases
from projections.game.views import HostView

routes = Routes("Running a game", "/v1/games/<game_id>")


class Closure(Body):
    host: Part = Field(default_factory=dict, description="Your decision, if the phase offers one")


class NewDeadline(Body):
    deadline: AwareDatetime | None = None
    extend_seconds: Seconds | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.deadline is None) == (self.extend_seconds is None):
            raise ValueError("Give either deadline or extend_seconds")
        return self


class PaceBody(Strict, Pace):
    pass


class AliasesBody(Body):
    aliases: Aliases


@routes.post("/phases/<phase>/close", Who.HOST, CloseResult)
def close_phase(path: PhasePath, body: Closure) -> CloseResult:
    """Close a phase now, and resolve it"""
    return dealer().hosting.close(visitor(), path.phase, body.host)


@routes.put("/phases/<phase>/decision", Who.HOST, HostView)
def plan_decision(path: PhasePath, body: Closure) -> str:
    """Decide ahead, for however the phase closes. An empty `host` takes it back"""
    dealer().hosting.plan_decision(visitor(), path.phase, body.host)
    return dealer().queries.now_json(visitor())


@routes.post("/phases/<phase>/publish", Who.HOST, CloseResult)
def publish_outcome(path: PhasePath) -> CloseResult:
    """Publish an outcome that is held for review, and open the next phase"""
    return dealer().hosting.publish(visitor(), path.phase)


@routes.post("/phases/<phase>/deadline", Who.HOST, HostView)
def move_deadline(path: PhasePath, body: NewDeadline) -> str:
    """Set the open phase's deadline, or extend it"""
    to = body.deadline or timedelta(seconds=body.extend_seconds or 0)
    dealer().hosting.move_deadline(visitor(), path.phase, to)
    return dealer().queries.now_json(visitor())


@routes.post("/pause", Who.HOST, HostView)
def pause_game(path: GamePath) -> str:
    """Stop the clock. Moves are still taken"""
    dealer().hosting.pause(visitor())
    return dealer().queries.now_json(visitor())


@routes.post("/resume", Who.HOST, HostView)
def resume_game(path: GamePath) -> str:
    """Start the clock again, with the time that was left"""
    dealer().hosting.resume(visitor())
    return dealer().queries.now_json(visitor())


@routes.put("/pace", Who.HOST, HostView)
def change_pace(path: GamePath, body: PaceBody) -> str:
    """Set the schedule for the phases to come"""
    dealer().hosting.change_pace(visitor(), body)
    return dealer().queries.now_json(visitor())


@routes.put("/aliases", Who.HOST, HostView)
def change_aliases(path: GamePath, body: AliasesBody) -> str:
    """Set the other names by which typed moves may call the players"""
    dealer().hosting.change_aliases(visitor(), body.aliases)
    return dealer().queries.now_json(visitor())
