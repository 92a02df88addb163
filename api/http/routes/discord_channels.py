"""The Discord channels that Dealer makes for a game or a season."""

from api.http.context import caller, dealer, scope
from api.http.parameters import GamePath
from api.http.routes.season.views import SeasonPath
from api.http.routing import Routes, Who
from application.channels.setups import ChannelsView, StartedChannels

routes = Routes("Discord channels")

GAME = "/games/<game_id>/discord/channels"
SEASON = "/seasons/<season_id>/discord/channels"


@routes.post(GAME, Who.HOST, StartedChannels)
def set_up_game_channels(path: GamePath) -> StartedChannels:
    """Begin making the game's channels and webhooks, or those that are missing"""
    return dealer().channels.setups.start(caller(), scope())


@routes.get(GAME, Who.HOST, ChannelsView)
def get_game_channels(path: GamePath) -> ChannelsView:
    """How far the game's channels are set up, and who is missing"""
    return dealer().channels.setups.view(scope())


@routes.delete(GAME, Who.HOST, ChannelsView)
def disconnect_game_channels(path: GamePath) -> ChannelsView:
    """Stop posting to the game's channels. Nothing is deleted in Discord"""
    return dealer().channels.setups.stop(scope())


@routes.post(SEASON, Who.HOST, StartedChannels)
def set_up_season_channels(path: SeasonPath) -> StartedChannels:
    """Begin making the season's channels and webhooks, or those that are missing"""
    return dealer().channels.setups.start(caller(), scope())


@routes.get(SEASON, Who.HOST, ChannelsView)
def get_season_channels(path: SeasonPath) -> ChannelsView:
    """How far the season's channels are set up, and who is missing"""
    return dealer().channels.setups.view(scope())


@routes.delete(SEASON, Who.HOST, ChannelsView)
def disconnect_season_channels(path: SeasonPath) -> ChannelsView:
    """Stop posting to the season's channels. Nothing is deleted in Discord"""
    return dealer().channels.setups.stop(scope())
