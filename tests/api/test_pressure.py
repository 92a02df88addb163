"""What is too large is refused, and what is slow is read, while other games can go on."""

import io

import pytest
import yaml

from api.web.site import MOST_FROM_A_PLAYER, MOST_INPUTS
from application import json_text, sizes
from application.game import archives
from application.scripts import playback
from application.slow_work import Tries
from domain.errors import Invalid
from domain.own.definition import Definition
from infrastructure import images, script_yaml
from infrastructure.script_files import read_definition, read_script
from infrastructure.spreadsheets import SpreadsheetFiles
from infrastructure.storage.tables import replies
from tests.support.form_browser import FormBrowser
from tests.support.own import defined
from tests.support.pictures import image
from tests.support.sample_games import FOUR, MOVE
from tests.support.scripts import RULES
from tests.support.world import ADMIN, refusal

KEY = {"Idempotency-Key": "key"}
SHEET = "Player,Stab,Heal,Mourn\nAda,Bo,Cy,Di"
PLAYED = {"phases": [{"phase": "round-1", "moves": {"Ada": MOVE}}]}


def test_a_part_that_is_too_large_is_refused_without_the_lock(world, monkeypatch):
    game, large = world.create(FOUR), {"stab": [1] * sizes.MAX_PART_VALUES}
    move, phase = {"player": "Ada", "move": large}, {"phase": "round-1"}
    settle = [move | phase | {"choice": "replace"}]
    requests = [
        ("PUT", "/phases/round-1/submission", move),
        ("POST", "/phases/round-1/check", move),
        ("POST", "/phases/round-1/actions", move | {"action": "peek"}),
        ("POST", "/phases/round-1/close", {"host": large}),
        ("POST", "/rulings", move | phase | {"type": "amend_move"}),
        ("POST", "/rulings", {"type": "let_stand", "settle": settle}),
        ("POST", "/rulings", {"type": "let_stand", "scores": {"round-1": large}}),
        ("POST", "/rulings", {"type": "change_rules", "options": large}),
        ("POST", None, FOUR | {"options": large}),
        ("POST", None, FOUR | {"phases": [phase | {"moves": {"Ada": large}}]}),
    ]
    monkeypatch.setattr(world.dealer.database, "atomic", None)
    for method, path, body in requests:
        path = game.path + path if path else "/v1/games"
        refused = world.request(method, path, ADMIN, json=body, headers=KEY)
        assert "more than 20,000 values" in refusal(refused, 422, "invalid_request"), body.keys()


@pytest.mark.parametrize(
    ("aliases", "why"),
    [
        ({"Ada": [1] * sizes.MAX_VALUES}, "more than 150,000 values"),
        ({"A" * 257: [1]}, "a key of more than 256 characters"),
    ],
)
def test_a_body_that_is_too_large_is_not_validated(world, aliases, why):
    refused = world.request("POST", "/v1/games", ADMIN, json=FOUR | {"aliases": aliases})
    assert refusal(refused, 422, "invalid_request") == f"This has {why}."


def test_a_workbook_of_wrong_cells_has_one_fault():
    tab = {"name": "Rules", "values": {"A1": 1, "A2": [], "A3": {}}}
    with pytest.raises(Invalid) as refused:
        Definition.read(defined(workbook={"tabs": [tab, tab]}))
    why = "'workbook.tabs[0].values': A2 should hold a number, text, true or false."
    assert refused.value.detail == why


def test_an_export_may_be_larger_than_a_body(monkeypatch):
    monkeypatch.setattr(json_text, "MAX_VALUES", 3)
    assert json_text.read_json("[[1, 2]]") == [[1, 2]]
    assert json_text.read_json("[[1, 2], 3]", any_size=True) == [[1, 2], 3]
    with pytest.raises(Invalid, match="more than 3 values"):
        json_text.read_json("[[1, 2], 3]")


@pytest.mark.parametrize("first", ["", 'title: "\\ud83d\\ude00"\n'], ids=["libyaml", "python"])
def test_yaml_that_is_too_large_is_never_composed(monkeypatch, first):
    monkeypatch.setattr(script_yaml, "MAX_VALUES", 100)
    monkeypatch.setattr(yaml, "compose", None)
    for text, why in (("[" + "a," * 200, "passes 100 values"), ("[" * 40, "32 deep")):
        raw = f"{first}players: {text}".encode()
        with pytest.raises(Invalid, match=why):
            read_script(raw, "script.yaml", RULES)
        with pytest.raises(Invalid, match=why):
            read_definition(raw)


def test_a_form_that_is_too_large_is_neither_taken_nor_kept(world):
    game = world.create(FOUR)
    player = FormBrowser.playing(world, game.id, "Ada")
    action, data = player.sending("Send")
    data = dict(data.lists())
    for more, why in (
        ({"move:stab": "x" * MOST_FROM_A_PLAYER}, "100,000 characters"),
        ({"file": (io.BytesIO(b"x" * MOST_FROM_A_PLAYER), "x")}, "100,000 characters"),
        ({"move:stab": [""] * MOST_INPUTS}, "10,000 inputs"),
    ):
        assert why in player.go(action, "POST", data=data | more).text
    with world.dealer.database.connect() as connection:
        assert max(len(row.sealed) for row in connection.execute(replies.select())) < 1000


@pytest.fixture
def read_while_locked(world, monkeypatch):
    """For each call of a slow reader, whether its thread held a lock."""
    calls = []

    def watch(owner, name):
        def watched(*arguments, reader=getattr(owner, name), **more):  # noqa: B008
            calls.append(world.dealer.database.is_open)
            return reader(*arguments, **more)

        monkeypatch.setattr(owner, name, watched)

    for each in ((SpreadsheetFiles, "read"), (images, "_decoded"), (playback, "play")):
        watch(*each)
    watch(world.dealer.rulings, "preview")
    return calls


def test_what_a_request_brings_is_read_outside_the_lock_of_its_key(world, read_while_locked):
    game, own = world.create(FOUR), world.create({"definition": defined()}, players=["Ada", "Bo"])
    season = world.ok("POST", "/v1/seasons", ADMIN, json={"name": "S", "players": FOUR["players"]})
    scored, scores = own.phase, "Player,Points\nAda,1\nBo,2"
    own.close()
    rescore = {"type": "rescore", "phase": scored, "sheet": f"{scores}0", "reason": "A slip"}
    requests = [
        (f"{game.path}/phases/round-1/sheet/preview", {"data": SHEET}),
        (f"{game.path}/phases/round-1/sheet", {"data": SHEET}),
        (f"{game.path}/phases/round-1/pictures?caption=A&audience=public", {"data": image()}),
        (f"{own.path}/phases/{scored}/scores", {"data": scores}),
        (f"{own.path}/rulings/preview", {"json": rescore}),
        (f"{own.path}/rulings", {"json": rescore}),
        ("/v1/games", {"json": FOUR | PLAYED}),
        ("/v1/games", {"json": FOUR | PLAYED | {"season": season["id"]}}),
    ]
    for number, (path, body) in enumerate(requests):
        read_while_locked.clear()
        first = world.ok("POST", path, ADMIN, headers={"Idempotency-Key": str(number)}, **body)
        assert set(read_while_locked) == {False}, path
        read_while_locked.clear()
        again = world.ok("POST", path, ADMIN, headers={"Idempotency-Key": str(number)}, **body)
        assert (again, read_while_locked) == (first, []), path
    assert len(world.ok("GET", f"/v1/games/{first['id']}", ADMIN)["phases"]) == 2


def test_a_sheet_is_read_outside_the_lock_of_its_form(world, read_while_locked):
    game = world.create(FOUR)
    read_while_locked.clear()
    host = FormBrowser.hosting(world, f"/games/{game.id}/host/sheet")
    host.fill("Or cells", SHEET).press("Read the sheet").press("Enter these moves")
    assert "Entered 1 move" in host.text
    assert set(read_while_locked) == {False}


def test_a_large_definition_is_read_outside_the_lock(world, monkeypatch):
    calls, read = [], Definition.read
    monkeypatch.setattr(
        Definition, "read", lambda each: calls.append(world.dealer.database.is_open) or read(each)
    )
    body = {"players": ["Ada", "Bo"], "definition": defined(steps=[1] * sizes.MAX_PART_VALUES)}
    refusal(world.request("POST", "/v1/games", ADMIN, json=body, headers=KEY), 422)
    assert calls == [False]


def test_an_import_is_verified_outside_the_lock(world, new_world, monkeypatch):
    export = archives.Export.model_validate(new_world().create(FOUR | PLAYED).get("/export"))
    dealer, calls, verify = world.dealer, [], archives.verify
    monkeypatch.setattr(
        archives, "verify", lambda *given: calls.append(dealer.database.is_open) or verify(*given)
    )
    host = dealer.access.identify(ADMIN)

    def bring_in():
        with dealer.database.atomic():
            return dealer.archives.import_game(host, export)

    assert Tries(dealer.database).until_done(bring_in).id == export.id
    assert calls == [False]
