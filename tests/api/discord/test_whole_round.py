import pytest

from tests.support.discord import deliver
from tests.support.discord_presses import Presser, seated
from tests.support.discord_servers import (
    HOST_USER,
    THIRTEEN,
    season_in_discord,
    servers,
)
from tests.support.sample_games import FOUR

__all__ = ["season_in_discord", "servers"]


@pytest.mark.slow
def test_a_season_of_13_goes_from_no_channels_to_a_round_played_by_buttons(
    world, season_in_discord
):
    season, server, users = season_in_discord
    game = season.start("highs-and-lows", close_when_locked=True)
    deliver(world)
    world.clock.advance(1)
    ada = seated(world, world.create(FOUR, title="Elsewhere"), "Ada", users["Ada"])
    assert "Elsewhere" in ada.command("status")
    ada.channel = server.channel("ada")["id"]
    assert "Elsewhere" not in ada.command("status")

    moves = {}
    for number, player in enumerate(THIRTEEN):
        user, channel = Presser(world, users[player]), player.lower()
        user.channel = server.channel(channel)["id"]
        [opened] = [each for each in server.messages(channel) if "components" in each]
        user.press("Your move", opened)
        others = [each for each in THIRTEEN if each != "Bo"]
        moves[player] = {"stab": "Bo", "heal": others[number % 6], "mourn": others[6 + number % 6]}
        for action, target in moves[player].items():
            user.pick(action.title(), target)
        assert "stab Bo, heal {heal}, mourn {mourn}".format(**moves[player]) in user.press(
            "Send move"
        )
        user.press("Lock in")
    deliver(world)

    typed = world.create({"match": "highs-and-lows", "players": THIRTEEN})
    typed.play([{"phase": "round-1", "moves": moves}])
    totals = game.view()["totals"]
    assert (game.phase, totals) == ("round-2", typed.view()["totals"])
    assert any(totals.values())
    for player in THIRTEEN:
        channel = player.lower()
        posted = "\n".join(each["content"] for each in server.messages(channel))
        assert f"{player}: total **{totals[player]}**" in posted
        assert posted.count(": total **") == 1
        assert "components" in server.messages(channel)[-1]
        assert server.readers(channel) == {users[player], HOST_USER}
        assert server.ever_read[server.channel(channel)["id"]] <= {users[player], HOST_USER}
