import pytest
from nacl.signing import SigningKey

from tests.support.discord import TYPED, DiscordUser
from tests.support.world import refusal

pytestmark = pytest.mark.databases("sqlite", "postgresql")


def test_a_ping_is_answered(ada):
    assert ada.post(ada.signed({"type": 1})).json == {"type": 1}


def test_a_request_that_discord_did_not_sign_does_nothing(game, ada):
    asked = ada.interaction("submit", move=TYPED)
    good = ada.signed(asked)
    for bad in (
        ada.signed(asked, SigningKey(b"x" * 32)),
        good | {"data": good["data"].replace(b"Bo", b"Cy")},
        good | {"headers": good["headers"] | {"X-Signature-Timestamp": "1893499201"}},
        good | {"headers": good["headers"] | {"X-Signature-Ed25519": "not hex"}},
        good | {"headers": {}},
    ):
        refusal(ada.post(bad), 401, "bad_signature")
    assert game.view("Ada")["submission"] is None
    ada.post(good)
    assert game.view("Ada")["submission"]


@pytest.mark.parametrize("seconds", [301, -301])
def test_a_request_from_another_time_does_nothing(world, game, ada, seconds):
    signed = ada.signed(ada.interaction("submit", move=TYPED))
    world.clock.advance(seconds)
    refusal(ada.post(signed), 401, "stale_interaction")
    assert game.view("Ada")["submission"] is None


def test_a_repeated_request_does_nothing_even_after_a_restart(world, game, ada):
    first = ada.signed(ada.interaction("submit", move=TYPED))
    ada.post(first)
    world.restart()
    world.tick(300)
    ada.command("submit", move="stab Cy, heal Bo, mourn Di")
    refusal(ada.post(first), 409, "repeated_interaction")
    assert game.view("Ada")["submission"]["move"]["stab"] == "Cy"


def test_a_command_in_a_direct_message_is_answered(ada):
    asked = ada.interaction("status")
    asked["user"] = asked.pop("member")["user"]
    assert "You are **Ada**" in ada.post(ada.signed(asked)).json["data"]["content"]


@pytest.mark.parametrize("asked", [[], {}, {"type": 3, "id": "1"}, {"type": 2, "id": "\0"}])
def test_a_signed_request_that_is_no_command_is_refused(ada, asked):
    refusal(ada.post(ada.signed(asked)), 422)


@pytest.mark.parametrize(("key", "status"), [(None, 404), ("abc", 409)])
def test_a_missing_or_mistyped_key_is_named(new_world, key, status):
    user = DiscordUser(new_world(discord_public_key=key))
    assert "DEALER_DISCORD_PUBLIC_KEY" in refusal(user.post(user.signed({"type": 1})), status)
