"""A game's or a season's announcements and questions."""

from flask import request
from pydantic import BaseModel, Field

from api.http.bodies import Body
from api.http.context import caller, dealer, visitor
from api.http.parameters import ViewAsQuery
from api.http.routing import Routes, Who
from api.http.scopes import of_game_and_season
from application.remarks import Remarks
from domain import limits
from domain.game.rulings import FreeText
from domain.model import Model, Seat
from projections.remarks import AnnouncementView, QuestionView

routes = Routes("Announcements and questions")


class QuestionPath(BaseModel):
    question_id: str


class NewAnnouncement(Body):
    text: FreeText
    to: tuple[Seat, ...] | None = Field(
        default=None, max_length=limits.PLAYERS, description="By default, everyone"
    )
    clarification: bool = Field(default=False, description="Put it on the rules page too")


class NewQuestion(Body):
    text: FreeText
    player: Seat | None = Field(default=None, description="For a host: who asked it elsewhere")


class NewAnswer(Body):
    text: FreeText
    publish: bool = Field(default=False, description="Announce it, without who asked")
    question: FreeText | None = Field(
        default=None, description="The words to publish the question in; by default, the player's"
    )
    clarification: bool = Field(default=False, description="Put it on the rules page too")


class AnnouncementList(Model):
    announcements: list[AnnouncementView]


class QuestionList(Model):
    open: list[QuestionView]
    answered: list[QuestionView]


def _remarks() -> Remarks:
    if season_id := (request.view_args or {}).get("season_id"):
        return dealer().messages.conversations.of_season(caller(), season_id)
    return dealer().messages.conversations.of_game(visitor())


@of_game_and_season(routes.post, "/announcements", Who.HOST, AnnouncementView, 201)
def announce_in_scope(body: NewAnnouncement) -> AnnouncementView:
    """Say something to everyone, or to some players. It makes no revision"""
    return _remarks().announce(body.text, body.to, clarification=body.clarification)


@of_game_and_season(routes.get, "/announcements", Who.ANYONE, AnnouncementList)
def list_scope_announcements(query: ViewAsQuery) -> AnnouncementList:
    """Those that you may read, oldest first"""
    return AnnouncementList(announcements=_remarks().said(query.view_as).announcements)


@of_game_and_season(routes.post, "/questions", Who.TOKEN, QuestionView, 201)
def ask_in_scope(body: NewQuestion) -> QuestionView:
    """Ask the hosts. No other player sees it"""
    return _remarks().ask(body.text, body.player)


@of_game_and_season(routes.get, "/questions", Who.TOKEN, QuestionList)
def list_scope_questions() -> QuestionList:
    """A host sees every question, and a player their own"""
    asked = _remarks().said().questions
    return QuestionList(
        open=[each for each in asked if not each.answers],
        answered=[each for each in asked if each.answers],
    )


@of_game_and_season(routes.post, "/questions/<question_id>/answers", Who.HOST, QuestionView, 201)
def answer_in_scope(path: QuestionPath, body: NewAnswer) -> QuestionView:
    """Answer in private, or publish the answer"""
    return _remarks().answer(
        path.question_id,
        body.text,
        publish=body.publish,
        asked=body.question,
        clarification=body.clarification,
    )
