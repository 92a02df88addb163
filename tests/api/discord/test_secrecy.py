"""Twin games that differ only in other seats' secrets give a Discord user the same replies
and posts."""

import pytest

from tests.api.discord.test_buttons import add_owned
from tests.support.discord import SETTINGS, TYPED, deliver
from tests.support.discord_presses import Presser
from tests.support.sample_games import FOUR, MOVE
from tests.support.seasons import SeasonClient
from tests.support.twins import masked


def replies(new_world, discord, secret):
    world = new_world(**SETTINGS)
    discord.requests.clear()
    season = SeasonClient(world, FOUR["players"], garnets=3)
    game = season.start(FOUR["match"], seed="twins", close_when_locked=True)
    for channel in ("public", "Ada"):
        add_owned(game, discord, channel)
    users = {seat: Presser(world, str(n)) for n, seat in enumerate(("Ada", "Bo"))}
    for seat, user in users.items():
        user.link(season, seat)
    if secret:
        game.send("Bo", MOVE | {"special": {"type": "dodge"}})
        users["Bo"].command("status")
        users["Bo"].press("Lock in")
        users["Bo"].command("give", to="Cy", garnets=2)
        for about in ("match", "season"):
            users["Bo"].command("ask", question="May I?", about=about)

    ada = users["Ada"]
    ada.open_move()
    ada.pick("Stab", "Bo")
    ada.press("Send move")
    menus = ada.shown
    ada.press("Type it")
    ada.type("stab Nobody")
    ada.press("Edit")
    ada.type(f"{TYPED}\nwhat a stressful game")
    ada.press("Send this")
    ada.press("Lock in")
    ada.press("Unlock")
    ada.command("give", to="Bo", garnets=1)
    ada.command("give", to="Cy", garnets=9)
    for about in ("match", "season"):
        ada.command("ask", question="And I?", about=about)
    ada.command("rules")
    game.rule(type="void_phase", phase="round-1")
    ada.press("Send move", menus)
    users["Bo"].command("status")
    deliver(world)
    posts = masked(str([discord.messages(each) for each in ("public", "Ada")]))
    assert "Your move" in posts
    return {seat: masked(str(user.replies)) for seat, user in users.items()} | {"posts": posts}


@pytest.mark.slow
def test_no_reply_depends_on_another_seats_secrets(new_world, discord):
    one, other = replies(new_world, discord, False), replies(new_world, discord, True)
    assert one["posts"] == other["posts"]
    assert one["Ada"] == other["Ada"]
    assert one["Bo"] != other["Bo"]
