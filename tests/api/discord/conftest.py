import pytest

from tests.support.discord import DiscordUser, discord, world
from tests.support.discord_presses import seated
from tests.support.sample_games import FOUR

__all__ = ["discord", "world"]


@pytest.fixture
def game(world):
    return world.create(FOUR)


@pytest.fixture
def ada(world, game):
    user = DiscordUser(world)
    user.link(game, "Ada")
    return user


@pytest.fixture
def presser(world, game):
    return seated(world, game, "Ada")
