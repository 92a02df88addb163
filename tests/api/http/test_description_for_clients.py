"""What a client's author needs of the description: good names, and shapes that are true."""

import inspect
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa

from api.http.app import route_groups
from api.http.description import describe
from domain.rules.match import Catalogue
from infrastructure.storage.message_tables import outbox
from tests.formats import make
from tests.support.described import Description
from tests.support.sample_games import FOUR, MOVE
from tests.support.scripts import RULES
from tests.support.seasons import SeasonClient
from tests.support.world import ADMIN

ROOT = Path(__file__).parents[3]
JSON = "application/json"
each_version = pytest.mark.parametrize(
    "version", sorted(ROOT.glob("tests/formats/v[0-9]*")), ids=lambda folder: folder.name
)


def description_of(rules):
    return Description(json.loads(describe(tuple(route_groups()), rules)))


@pytest.fixture(scope="module")
def described():
    return description_of(RULES)


def inline_classes(schema):
    """The maps and enums inside a model, of each of which a generator makes a class."""
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for each in [*inner, schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(each, dict):
            if "enum" in each or each.get("type") == "object":
                yield each
            yield from inline_classes(each)


def test_every_model_has_a_name_that_a_person_would_choose(described):
    """A generic model, or a second of one name, needs a line in api/http/description/names.py."""
    assert {"MoveBody", "PointsChange", "GamePhaseOpenedEvent"} <= described.schemas.keys()
    assert [name for name in described.schemas if not re.fullmatch("([A-Z][a-z]+)+", name)] == []
    parts = [(name, part) for name, of in described.schemas.items() for part in inline_classes(of)]
    assert len(parts) > 100
    assert [(name, part) for name, part in parts if "title" not in part] == []


def test_a_plug_in_whose_names_clash_replaces_no_model(described):
    twin = replace(RULES.latest("human-pyramid"), id="match")
    schemas = description_of(Catalogue([twin])).schemas
    assert schemas["MatchOptions"]["anyOf"][0] == {"$ref": "#/components/schemas/MatchOptions_"}
    assert "supports" in schemas["MatchOptions_"]["properties"]


def test_each_matchs_moves_are_offered_to_a_submission_and_any_other_still_fits(described):
    body = described.operations()["submit_move"]["requestBody"]["content"][JSON]["schema"]
    assert described.schemas["MoveBody"]["properties"]["move"]["anyOf"][0]["$ref"].endswith("/Move")
    *known, _ = (each["$ref"].rpartition("/")[2] for each in described.schemas["Move"]["anyOf"])
    assert len(known) == sum(len(match.policy.moves) for match in RULES.newest())
    assert described.faults("HighsAndLowsRoundMove", MOVE) == []
    assert described.faults("HumanPyramidRoundMove", MOVE) != []
    assert described.faults(body, {"move": {"an own match's field": 3}}) == []


def test_headers_files_and_the_viewer_are_described(described):
    operations = described.operations()
    named = {each["name"] for each in operations["read_game"]["parameters"]}
    assert named == {"game_id", "as", "If-None-Match"}
    assert "ETag" in operations["read_game"]["responses"]["200"]["headers"]
    sheet = operations["export_scoreboard_xlsx"]["responses"]["200"]["content"]
    assert sheet["application/octet-stream"]["schema"] == {"type": "string", "format": "binary"}
    views = [route.view for group in route_groups() for route in group.declared]
    assert {view.__name__ for view in views if "uploaded(" in inspect.getsource(view)} == {
        name
        for name, each in operations.items()
        if "multipart/form-data" in each.get("requestBody", {}).get("content", ())
    }


def test_every_type_of_message_in_the_guide_is_a_webhook(described):
    table = (ROOT / "docs/clients/webhooks.md").read_text().split("## Messages")[1].split("##")[0]
    first_cells = " ".join(re.findall(r"^\| (.+?) \|", table, re.M))
    assert set(re.findall(r"`(\w+\.\w+)`", first_cells)) == set(described.document["webhooks"])


@each_version
def test_operations_keep_their_ids_and_tags_which_name_a_clients_functions(described, version):
    for path, item in json.loads((version / "openapi.json").read_text())["paths"].items():
        for method, was in item.items():
            now = described.document["paths"][path][method]
            assert (now["operationId"], now["tags"]) == (was["operationId"], was["tags"])


@each_version
def test_stored_events_of_every_kind_are_as_described(described, version):
    export = json.loads((version / "season.export.json").read_text())
    logs = [("SeasonEvent", export), *(("GameEvent", game) for game in export["games"])]
    for union, log in logs:
        for event in {each["topic"]: each for each in log["events"]}.values():
            assert described.faults(described.member(union, event), event) == []


def test_only_an_unknown_topic_may_have_any_data(described):
    export = json.loads((ROOT / "tests/formats/v1/ben-hur.export.json").read_text())
    emptied = export["events"][0] | {"data": {}}
    assert described.faults("GameEvent", emptied) != []
    assert described.faults("GameEvent", emptied | {"topic": "game.of_a_later_release"}) == []


def test_a_streams_event_is_as_described(described, world):
    operation = described.operations()["follow_game"]
    assert {each["name"] for each in operation["parameters"]} == {
        "game_id",
        "etag",
        "Last-Event-ID",
    }
    answer = world.create(FOUR).request("GET", "/stream", headers={"Last-Event-ID": "an-old-one"})
    event = dict(line.split(": ", 1) for line in answer.text.strip().splitlines())
    item = operation["responses"]["200"]["content"][answer.mimetype]["schema"]
    assert described.faults(item, event) == []
    data = described.schemas["StreamEvent"]["properties"]["data"]["contentSchema"]
    assert described.faults(data, json.loads(event["data"])) == []


@pytest.mark.slow
@pytest.mark.databases("sqlite")
def test_an_eventful_seasons_answers_events_and_messages_are_as_described(
    described, new_world, monkeypatch
):
    world, answers = new_world(), []
    send = world.request

    def recorded(method, path, *args, **kwargs):
        answers.append((method, path.partition("?")[0], send(method, path, *args, **kwargs)))
        return answers[-1][2]

    def followed(*args, **kwargs):
        season = SeasonClient(*args, **kwargs)
        for audience in ("hosts", {"player": "Ada"}):
            season.do("/webhooks", url="https://hooks.example", format="json", audience=audience)
        return season

    monkeypatch.setattr(world, "request", recorded)
    monkeypatch.setattr(make, "SeasonClient", followed)
    season, game = make.eventful_season(world)
    world.ok(
        "POST",
        f"{season}/results",
        ADMIN,
        json={"title": "Quiz", "winners": ["Cy"], "points": {"Cy": 1.5}},
    )
    running = world.create(FOUR)
    running.ok(
        "POST",
        "/webhooks",
        json={"url": "https://hooks.example", "format": "json", "audience": "hosts"},
    )
    asked = running.ok("POST", "/questions", "Ada", json={"text": "May I?"})["id"]
    running.ok("POST", f"/questions/{asked}/answers", json={"text": "Yes"})
    world.tick(23.5 * 3600)
    values = {"game_id": game.id, "season_id": season.rpartition("/")[2], "phase": "round-1"}
    for path, item in described.document["paths"].items():
        if "get" in item and not path.endswith("/stream"):
            filled = re.sub("{(.+?)}", lambda name: values.get(name[1], FOUR["match"]), path)
            for token in (ADMIN, game.tokens["Ada"], None):
                world.request("GET", filled, token)

    operations, urls = described.operations(), world.app.url_map.bind("")
    for method, path, answer in answers:
        operation = operations[urls.match(path, method)[0].rpartition(".")[2]]
        responses = operation["responses"]
        promised = responses.get(str(answer.status_code), responses["default"])
        schema = promised["content"][answer.mimetype]["schema"]
        assert not answer.is_json or described.faults(schema, answer.json) == [], (method, path)

    with world.dealer.database.engine.connect() as connection:
        messages = [json.loads(body) for body in connection.scalars(sa.select(outbox.c.body))]
    for message in messages:
        body = described.document["webhooks"][message["type"]]["post"]["requestBody"]
        assert described.faults(body["content"][JSON]["schema"], message) == []
    assert {message["type"] for message in messages} == set(described.document["webhooks"])
