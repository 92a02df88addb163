import pytest

from tests.support.discord_presses import Presser
from tests.support.seasons import SeasonClient
from tests.support.world import refusal


def linked(season, player, user):
    (presser := Presser(season.world, user)).link(season, player)
    return presser


@pytest.mark.databases("sqlite", "postgresql")
def test_a_gift_is_paid_once_to_the_player_named_in_the_season_meant(world):
    season = SeasonClient(world, garnets=5)
    first, second = season.players[:2]
    giver = linked(season, first, "42")
    linked(season, second, "43")
    assert "3 garnets left" in giver.command("give", to=second.upper(), garnets=2)
    world.restart()
    refusal(giver.post(giver.signed(giver.last)), 409, "repeated_interaction")
    assert f"you gave {second} 1 garnet" in giver.command("give", to="<@43>", garnets=1)
    for to, garnets in ((second + "x", 1), ("<@44>", 1), (first, 1), (second, 3), (second, -1)):
        assert "did not go through" in giver.command("give", to=to, garnets=garnets)

    giver.link(SeasonClient(world, name="Another", garnets=5), first)
    assert "Say which season" in giver.command("give", to=second, garnets=1)
    assert "Another: you gave" in giver.command("give", to=second, garnets=1, season="another")
    assert [season.purse(each)[0] for each in (first, second)] == [2, 8]


def test_a_question_goes_to_the_match_being_played_or_else_to_the_season(world):
    season = SeasonClient(world)
    user = linked(season, season.players[0], "42")
    user.command("ask", question="When do we start?")
    game = season.start("highs-and-lows")
    assert "with the hosts" in user.command("ask", question="May I stab twice?")
    user.command("ask", question="Is there a prize?", about="season")
    asked = [[each["text"] for each in log.view()["questions"]] for log in (season, game)]
    assert asked == [["When do we start?", "Is there a prize?"], ["May I stab twice?"]]


def test_a_game_outside_a_season_has_no_gifts(presser):
    assert "in a season" in presser.command("give", to="Bo", garnets=1)
