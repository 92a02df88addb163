import pytest

from tests.support.discord import discord, world
from tests.support.discord_servers import season_in_discord, servers
from tests.support.sample_games import FOUR

__all__ = ["discord", "season_in_discord", "servers", "world"]


@pytest.fixture
def server(servers):
    return servers.new()


@pytest.fixture
def game(world, servers):
    return world.create(FOUR, title="Night One", phase_seconds=30 * 86400)
