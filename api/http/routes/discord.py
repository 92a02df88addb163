"""Discord's interactions endpoint, and the codes that link a Discord user to a seat."""

import json

from flask import request
from pydantic import Field

from api.discord import endpoint
from api.front.answers import WAITED
from api.http.bodies import Body
from api.http.context import caller, dealer, visitor
from api.http.parameters import GamePath
from api.http.routes.season.views import SeasonPath
from api.http.routing import JSON, Routes, Who
from application.messages.links import LinkCode
from domain.model import Seat

routes = Routes("Discord")


class NewLinkCode(Body):
    player: Seat | None = Field(default=None, description="For a host: whose seat it links")


@routes.post("/games/<game_id>/discord/codes", Who.TOKEN, LinkCode, 201)
def make_game_link_code(path: GamePath, body: NewLinkCode) -> LinkCode:
    """A one-time code for `/link`"""
    return dealer().messages.links.code_for_game(visitor(), body.player)


@routes.post("/seasons/<season_id>/discord/codes", Who.TOKEN, LinkCode, 201)
def make_season_link_code(path: SeasonPath, body: NewLinkCode) -> LinkCode:
    """A one-time code for `/link`, whose link holds for every game of the season"""
    return dealer().messages.links.code_for_season(caller(), path.season_id, body.player)


@routes.post("/discord/interactions", Who.ANYONE, JSON)
def answer_interaction() -> str:
    """Where Discord sends commands and presses of buttons, signed with the application's key"""
    signature = request.headers.get("X-Signature-Ed25519", "")
    timestamp = request.headers.get("X-Signature-Timestamp", "")
    waited = request.environ.get(WAITED, 0)
    return json.dumps(endpoint.answer(dealer(), signature, timestamp, request.get_data(), waited))
