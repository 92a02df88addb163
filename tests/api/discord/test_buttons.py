"""Which of a channel's messages have a button, and what a press of it leaves alone."""

from application.messages.webhooks import NewWebhook
from tests.support.discord import EXECUTE_WEBHOOK, add_webhooks, assert_valid, deliver
from tests.support.discord_presses import seated
from tests.support.sample_games import FOUR
from tests.support.world import ADMIN


def add_owned(game, discord, channel):
    dealer = game.world.dealer
    audience = channel if channel in ("public", "hosts") else {"player": channel}
    new = NewWebhook(url=discord.url(channel), format="discord", audience=audience)
    scope = dealer.access.scope(dealer.access.visit(dealer.access.identify(ADMIN), game.id))
    dealer.messages.webhooks.add(scope, dealer.messages.webhooks.check(new), owned=True)


def test_the_bots_webhooks_carry_a_button_and_others_say_to_use_submit(world, discord):
    game = world.create(FOUR, phase_seconds=100, remind_seconds=[10])
    for channel in ("public", "hosts", "Ada"):
        add_owned(game, discord, channel)
    add_webhooks(game, discord, "Bo", form="discord")
    add_webhooks(game, discord, "Cy")
    deliver(world, 90)

    ada = seated(world, game, "Ada")
    for channel in ("public", "Ada"):
        opened, reminder = discord.messages(channel)
        for message in (opened, reminder):
            assert "your move for Round 1" in ada.press("Your move", message)
            assert ada.replies[-1]["type"] == 4
    for channel in ("hosts", "Bo", "Cy"):
        assert "components" not in str(discord.messages(channel))
    assert [discord.text(each).count("/submit") for each in ("Bo", "Ada", "hosts")] == [2, 0, 0]
    assert_valid(EXECUTE_WEBHOOK, reminder)


def test_a_server_that_takes_no_commands_offers_none(world, discord):
    world.restart(discord_public_key=None)
    game = world.create(FOUR)
    add_owned(game, discord, "public")
    add_webhooks(game, discord, "Ada", form="discord")
    deliver(world)
    [public], [own] = map(discord.messages, ("public", "Ada"))
    assert "components" not in public
    assert "/submit" not in own["content"]
