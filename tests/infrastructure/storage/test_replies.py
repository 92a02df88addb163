import io

import pytest

from api.http import idempotency
from infrastructure.storage.replies import KEPT_FOR
from infrastructure.storage.tables import replies
from tests.support.sample_games import FOUR
from tests.support.world import ADMIN, refusal


def create(world, token=ADMIN, key="key", **change):
    headers = {"Idempotency-Key": key}
    return world.request("POST", "/v1/games", token, json=FOUR | change, headers=headers)


def stored(world):
    with world.dealer.database.connect() as connection:
        return connection.execute(replies.select()).all()


def test_a_retry_gets_the_first_reply_which_is_stored_sealed(world):
    first = create(world)
    world.restart()
    again = create(world)
    assert (again.status_code, again.data) == (201, first.data)
    assert len(world.ok("GET", "/v1/games", ADMIN)["games"]) == 1
    assert first.json["seats"]["Ada"]["token"] not in str(stored(world))


def test_a_key_is_its_callers_own_and_fits_one_request(world):
    first = create(world)
    assert create(world, world.new_host("Zed")).json["id"] != first.json["id"]
    refusal(create(world, title="Another"), 422, "idempotency_key_reused")
    refusal(create(world, key="k" * 256), 422, "invalid_request")


def test_an_upload_that_is_sent_again_with_a_new_boundary_is_the_same_request(world):
    game = world.create(FOUR)

    def upload(move):
        sheet = {"file": (io.BytesIO(f"Player,Stab,Heal,Mourn\nAda,{move}".encode()), "moves.csv")}
        headers = {"Idempotency-Key": "key"}
        return game.request("POST", "/phases/round-1/sheet", data=sheet, headers=headers)

    assert [upload("Bo,Cy,Di").status_code for _ in range(2)] == [200, 200]
    assert [event["topic"] for event in game.log()].count("game.move_submitted") == 1
    refusal(upload("Di,Cy,Bo"), 422, "idempotency_key_reused")


@pytest.mark.parametrize(("bare", "quoted"), [("abc", '"abc"'), ('a"\\', r'"a\"\\"')])
def test_a_key_is_the_same_with_or_without_its_quotes(world, bare, quoted):
    assert create(world, key=quoted).data == create(world, key=bare).data
    assert create(world, key=f'"{"k" * 255}"').data == create(world, key="k" * 255).data
    assert len(world.ok("GET", "/v1/games", ADMIN)["games"]) == 2


def test_a_key_that_was_stored_with_its_quotes_is_still_found(world, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr(idempotency, "_unquoted", str)
        first = create(world, key='"abc"')
    assert create(world, key='"abc"').data == create(world, key="abc").data == first.data
    refusal(create(world, key='"abc"', title="Another"), 422, "idempotency_key_reused")


def test_a_refused_request_does_not_use_up_its_key(world):
    assert create(world, match="chess").status_code == 422
    assert create(world).status_code == 201


def test_a_reply_is_forgotten_after_a_day(world):
    create(world)
    world.tick(KEPT_FOR.total_seconds() - 1)
    assert len(stored(world)) == 1
    world.tick(1)
    assert stored(world) == []
