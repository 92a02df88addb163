"""The Discord channels that Dealer makes for a game or a season."""

from api.http.context import caller, dealer, scope
from api.http.routing import Routes, Who
from api.http.scopes import of_game_and_season
from application.channels.setups import ChannelsView, StartedChannels

routes = Routes("Discord channels")


@of_game_and_season(routes.post, "/discord/channels", Who.HOST, StartedChannels)
def set_up_scope_channels() -> StartedChannels:
    """Begin making the channels and webhooks, or those that are missing"""
    return dealer().channels.setups.start(caller(), scope())


@of_game_and_season(routes.get, "/discord/channels", Who.HOST, ChannelsView)
def get_scope_channels() -> ChannelsView:
    """How far the channels are set up, and who is missing"""
    return dealer().channels.setups.view(scope())


@of_game_and_season(routes.delete, "/discord/channels", Who.HOST, ChannelsView)
def disconnect_scope_channels() -> ChannelsView:
    """Stop posting to the channels. Nothing is deleted in Discord"""
    return dealer().channels.setups.stop(scope())
