import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from standardwebhooks import Webhook, WebhookVerificationError

from application.messages.delivery import LEASE, MOST_CONNECTIONS
from infrastructure.storage.webhooks import SqlOutbox
from tests.support.discord import (
    SETTINGS,
    URL_SECRET,
    add_webhooks,
    deliver,
    rate_limited,
    running_fake_discord,
)
from tests.support.sample_games import FOUR
from tests.support.world import World, refusal

THREE = ["phase.opened", "phase.results", "phase.opened"]


@pytest.fixture
def game(world):
    return world.create(FOUR, phase_seconds=30 * 86400)


def failures(game):
    return game.get("/webhooks/failures")["webhooks"]


def tries_after(world, discord, *waits):
    counts = []
    for seconds in waits:
        deliver(world, seconds)
        counts.append(len(discord.requests["public"]))
    return counts


def test_json_is_signed_as_standard_webhooks_and_keeps_its_id_when_sent_again(world, discord):
    world.clock.time = datetime.now(UTC)
    game = world.create(FOUR, title="Zoë's")
    added = add_webhooks(game, discord, "public", "hosts")
    discord.replies["public"].append(500)
    tries_after(world, discord, 0, 2)
    first, again = discord.requests["public"]
    for each in (first, again):
        verified = Webhook(added["public"]["secret"]).verify(each.body, each.headers)
        assert verified["data"]["title"] == "Zoë's"
    assert first.headers["webhook-id"] == again.headers["webhook-id"]
    assert first.headers["webhook-timestamp"] != again.headers["webhook-timestamp"]
    with pytest.raises(WebhookVerificationError):
        Webhook(added["hosts"]["secret"]).verify(first.body, first.headers)


def test_failures_back_off_and_later_messages_wait_their_turn(world, discord, game):
    add_webhooks(game, discord, "public")
    discord.replies["public"].extend([500, 503, 500])
    deliver(world)
    game.close()
    assert tries_after(world, discord, 0.5, 0.5, 1, 1, 3, 1) == [1, 2, 2, 3, 3, 6]
    assert (discord.types("public"), failures(game)) == (THREE, [])


@pytest.mark.parametrize(
    "reply",
    [
        rate_limited(7.5),
        (429, {"retry_after": "soon"}, {"Retry-After": "7.5"}),
        (200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "7.5"}),
    ],
)
def test_a_destination_is_left_alone_for_as_long_as_it_asks(world, discord, game, reply):
    add_webhooks(game, discord, "public", form="discord")
    discord.replies["public"].append(reply)
    deliver(world)
    game.close()
    assert tries_after(world, discord, 7.4) == [1]
    deliver(world, 0.1)
    assert len(discord.arrived("public")) == 3


@pytest.mark.parametrize("seconds", [float("nan"), float("inf"), -1, None, 10**400, [1]])
def test_a_senseless_retry_after_loses_no_message(world, discord, game, seconds):
    add_webhooks(game, discord, "public", form="discord")
    discord.replies["public"].append(rate_limited(seconds))
    assert tries_after(world, discord, 0, 0, 86400) == [1, 1, 2]


def test_a_destination_that_hangs_delays_no_other_and_no_command(world, discord, game):
    asked, heard, released = (threading.Event() for _ in range(3))
    discord.replies["hosts"].append(lambda _: (asked.set(), released.wait(30), 200)[-1])
    discord.replies["public"].append(lambda _: (heard.set(), 200)[-1])
    add_webhooks(game, discord, "hosts")
    world.tick()
    assert asked.wait(30)
    game.close()
    add_webhooks(game, discord, "public")
    world.tick()
    assert heard.wait(30)
    assert discord.types("hosts") == []
    released.set()
    deliver(world)
    assert discord.types("hosts") == THREE


@pytest.mark.databases("sqlite", "postgresql")
def test_a_deleted_webhook_waits_for_the_host_who_sees_it_and_retries(world, discord, game):
    added = add_webhooks(game, discord, "public", "hosts", form="discord")["public"]
    discord.replies["public"].append(404)
    deliver(world)
    game.close()
    assert tries_after(world, discord, 86400) == [1]
    [failing] = failures(game)
    assert (failing["id"], failing["waiting"]) == (added["id"], 3)
    assert failing["failure"] == {
        "type": "phase.opened",
        "cause": "It answered 404: it has been deleted, or its URL is wrong.",
        "attempts": 1,
        "since": "2030-01-01T12:00:00Z",
        "next_attempt": None,
    }
    game.ok("POST", f"/webhooks/{added['id']}/retry")
    deliver(world)
    assert (len(discord.arrived("public")), failures(game)) == (3, [])


def test_after_three_days_of_failure_a_webhook_waits_for_the_host(world, discord, game):
    add_webhooks(game, discord, "public")
    discord.usually = lambda _: 500
    assert tries_after(world, discord, 0, 86400, 2 * 86400, 86400) == [1, 2, 3, 3]
    assert failures(game)[0]["failure"]["next_attempt"] is None


def test_a_host_can_skip_a_stuck_message_and_no_other(world, discord, game):
    skip = f"/webhooks/{add_webhooks(game, discord, 'public')['public']['id']}/skip"
    game.close()
    refusal(game.request("POST", skip), 409, "nothing_to_skip")
    discord.replies["public"].append(400)
    deliver(world)
    assert game.ok("POST", skip)["waiting"] == 2
    refusal(game.request("POST", skip), 409, "nothing_to_skip")
    deliver(world)
    assert discord.types("public") == THREE[1:]


@pytest.mark.databases("sqlite", "postgresql")
def test_a_worker_that_dies_holds_a_webhook_only_until_its_lease_ends(world, discord, game):
    webhook, now = add_webhooks(game, discord, "public")["public"]["id"], world.clock.now()
    outbox = SqlOutbox(world.dealer.database)
    assert outbox.lease(webhook, "dead", now, now + LEASE)
    assert tries_after(world, discord, LEASE.total_seconds() - 1, 1) == [0, 1]
    game.close()
    assert not outbox.settle(webhook, "dead", 2, now + timedelta(days=1))
    deliver(world)
    assert discord.types("public") == THREE


@pytest.mark.databases("sqlite", "postgresql")
def test_several_servers_send_each_message_once_and_in_order(world, discord, game):
    channels = ("public", "hosts", "Ada", "Bo")
    add_webhooks(game, discord, *channels)
    servers = [World(world.database_url, clock=world.clock, **SETTINGS) for _ in range(3)]
    done = threading.Event()

    def serve(server):
        while not done.wait(0.005):
            deliver(server)
        server.close()

    with ThreadPoolExecutor() as pool:
        serving = [pool.submit(serve, server) for server in servers]
        try:
            for _ in range(5):
                game.close()
        finally:
            done.set()
    for each in serving:
        each.result()
    deliver(world)
    for channel in channels:
        numbers = [r.headers["webhook-id"].rpartition("_")[2] for r in discord.requests[channel]]
        assert numbers == [str(number) for number in range(1, 12)]


def test_discords_refusal_is_told_and_waits_for_the_host_and_a_firewalls_is_tried_again(
    world, discord, game
):
    def said(status, code, message):
        return status, {"code": code, "message": message}

    cases = {
        "public": said(400, 220001, "Webhooks posted to forum channels need a thread"),
        "hosts": said(401, 50027, f"Invalid Webhook Token {URL_SECRET}-hosts"),
        "Ada": (403, "<html>Blocked</html>"),
        "Bo": said(403, 40333, "internal network error"),
        "Cy": said(503, 0, "503: Service Unavailable"),
        "Di": 401,
    }
    for channel, reply in cases.items():
        add_webhooks(game, discord, channel, form="discord")
        discord.replies[channel].append(reply)
    deliver(world)
    deliver(world, 1)
    assert [each["failure"]["cause"] for each in failures(game)] == [
        "It answered 400: it is in a forum, so add one from a text channel instead. Discord said:"
        " Webhooks posted to forum channels need a thread (Discord's code 220001).",
        "It answered 401: it has been deleted, or its URL is wrong. Discord said:"
        " Invalid Webhook Token … (Discord's code 50027).",
    ]
    assert [len(discord.requests[each]) for each in cases] == [1, 1, 2, 2, 2, 2]
    assert discord.received[0].headers["user-agent"].startswith("DiscordBot (")


def test_a_global_limit_holds_every_webhook_of_that_service_and_no_other(world, discord, game):
    add_webhooks(game, discord, "public", form="discord")
    discord.replies["public"].append((429, {"message": "Slow", "retry_after": 9, "global": True}))
    deliver(world)
    with running_fake_discord() as other:
        add_webhooks(game, discord, "Ada", form="discord")
        add_webhooks(game, other, "Bo", form="discord")
        deliver(world, 8)
    assert (len(discord.received), len(other.received), len(failures(game))) == (1, 1, 1)
    deliver(world, 1)
    assert [len(discord.arrived(each)) for each in ("public", "Ada")] == [1, 1]


def test_only_a_webhooks_address_is_taken_from_discord(game):
    for url, form in [
        ("https://discord.com/channels/1/2", "discord"),
        ("https://PTB.discordapp.com./channels/1/2/3", "discord"),
        ("https://discord.gg/invite", "json"),
        ("https://discord.com/api/webhooks/1", "discord"),
        ("https://discord.com/api/webhooks/1/token/github", "discord"),
        ("https://discord.com/api/webhooks/1/token", "json"),
    ]:
        body = {"url": url, "format": form, "audience": "public"}
        refusal(game.request("POST", "/webhooks", json=body), 422, "bad_webhook_url")


@pytest.mark.databases("postgresql")
def test_forty_webhooks_are_sent_to_at_once_over_a_few_connections(world, discord, game):
    add_webhooks(game, discord, *["public"] * 40)
    together, pool, taken = threading.Barrier(40), world.dealer.database.engine.pool, []
    discord.usually = lambda _: (together.wait(30), 200)[-1]
    sa.event.listen(pool, "checkout", lambda *_: taken.append(pool.checkedout()))
    world.dealer.messages.threads.dispatch()
    world.dealer.messages.threads.wait()
    assert len(discord.arrived("public")) == 40
    assert max(taken) <= MOST_CONNECTIONS
