import io
import re
from pathlib import Path

import pytest

from api.http.bodies import MAX_BODY_BYTES
from api.http.idempotency import MAX_KEY_LENGTH
from api.http.rate_limits import PER_WINDOW, STREAMS
from api.web.site import MOST_FROM_A_PLAYER, MOST_INPUTS
from application import sizes
from application.json_text import MAX_DEPTH
from application.messages.webhooks import MOST_WEBHOOKS
from application.sheets import grid
from domain import limits
from domain.season.choices import GIFTS_PER_PLAYER
from infrastructure.settings import Settings
from infrastructure.workbooks import reading
from tests.support.sample_games import FOUR, MOVE
from tests.support.world import ADMIN, refusal

DOCS = Path(__file__).parents[3] / "docs" / "operators"


def names(count):
    return [f"Player {number}" for number in range(count)]


def test_the_docs_state_the_limits_that_are_in_force():
    stated = {
        what: int(number.replace(",", ""))
        for what, number in re.findall(
            r"^\| ([^|]+) \| ([\d,]+)", (DOCS / "limits.md").read_text(), re.MULTILINE
        )
    }
    in_force = {
        "A body": MAX_BODY_BYTES,
        "Nesting": MAX_DEPTH,
        "Values in a JSON": sizes.MAX_VALUES,
        "Values in a move": sizes.MAX_PART_VALUES,
        "Characters in a key": sizes.MAX_KEY_CHARACTERS,
        "Inputs": MOST_INPUTS,
        "Characters in a form that": MOST_FROM_A_PLAYER,
        "An `Idempotency-Key`": MAX_KEY_LENGTH,
        "Players in": limits.PLAYERS,
        "Characters in a name": limits.NAME_LENGTH,
        "Aliases": limits.ALIASES_PER_PLAYER,
        "Characters in a typed": limits.TEXT_LENGTH,
        "Garnets": limits.GARNETS,
        "Points": limits.POINTS,
        "Phases": limits.PHASES,
        "Days": limits.PHASE_SECONDS // 86400,
        "Submissions": limits.SUBMISSIONS_PER_PHASE,
        "Disputes": limits.DISPUTES_PER_PLAYER,
        "Rulings": limits.RULINGS,
        "Pictures in": limits.PICTURES,
        "Bytes in all": limits.PICTURE_BYTES_PER_GAME,
        "Bytes in an uploaded": limits.PICTURE_UPLOAD_BYTES,
        "Pixels in a JPEG": limits.PICTURE_JPEG_PIXELS,
        "Pixels in a PNG": limits.PICTURE_UPLOAD_PIXELS,
        "Characters in a caption": limits.CAPTION_LENGTH,
        "Bytes in a workbook": grid.MAX_BYTES,
        "Seconds of processor time to read": reading.MOST_SECONDS,
        "Tabs": limits.WORKBOOK_TABS,
        "The last row": limits.WORKBOOK_ROWS,
        "The last such column": limits.WORKBOOK_COLUMNS,
        "Cells with values": limits.WORKBOOK_VALUES,
        "Cells with formulas": limits.WORKBOOK_FORMULAS,
        "Named ranges": limits.WORKBOOK_NAMES,
        "Characters in a cell": limits.CELL_TEXT_LENGTH,
        "Characters in all cells": limits.WORKBOOK_TEXT,
        "Characters in a formula": limits.FORMULA_LENGTH,
        "Characters in all formulas, counting a": limits.WORKBOOK_FORMULA_TEXT,
        "Characters in all formulas, counting each": limits.WORKBOOK_FILLED_TEXT,
        "Brackets": limits.FORMULA_DEPTH,
        "Gifts": GIFTS_PER_PLAYER,
        "Bytes in a sheet": grid.MAX_BYTES,
        "Rows": grid.MAX_ROWS,
        "Columns": grid.MAX_COLUMNS,
        "Webhooks": MOST_WEBHOOKS,
        "For a player": STREAMS["player"],
        "For a host": STREAMS["host"],
        "For anyone": STREAMS["address"],
        "A player": PER_WINDOW["player"],
        "A host": PER_WINDOW["host"],
        "Anyone who is not": PER_WINDOW["address"],
        "Anyone who sends": PER_WINDOW["wrong token"],
    }
    for start, value in in_force.items():
        assert [n for what, n in stated.items() if what.startswith(start)] == [value], start


def test_the_docs_name_every_setting():
    named = set(re.findall(r"DEALER_(\w+)", (DOCS / "operating.md").read_text()))
    caddys = re.findall(r"DEALER_(\w+)", (DOCS.parents[1] / "Caddyfile").read_text())
    assert named == {name.upper() for name in Settings.model_fields} | set(caddys)


@pytest.mark.parametrize(
    ("change", "most"),
    [
        (lambda n: {"players": names(n)}, limits.PLAYERS),
        (lambda n: {"players": [*names(3), "a" * n]}, limits.NAME_LENGTH),
        (lambda n: {"aliases": {"Ada": names(n)}}, limits.ALIASES_PER_PLAYER),
        (lambda n: {"garnets": {"Ada": n}}, limits.GARNETS),
        (lambda n: {"phase_seconds": n}, limits.PHASE_SECONDS),
        (lambda n: {"seed": "s" * n}, limits.TEXT_LENGTH),
    ],
)
def test_a_game_at_a_limit_is_made_and_one_past_it_is_refused_with_the_limit(world, change, most):
    world.create(FOUR | change(most))
    past = world.request("POST", "/v1/games", ADMIN, json=FOUR | change(most + 1))
    assert str(most) in refusal(past, 422).replace(",", "")
    assert len(world.ok("GET", "/v1/games", ADMIN)["games"]) == 1


def test_a_script_of_too_many_phases_is_refused(world):
    phases = [{"phase": "round-1"}] * (limits.PHASES + 1)
    past = world.request("POST", "/v1/games", ADMIN, json=FOUR | {"phases": phases})
    assert str(limits.PHASES) in refusal(past, 422)


def test_json_is_read_to_its_depth_limit_and_no_further(world):
    def send(depth):
        return world.request("POST", "/v1/games", ADMIN, data='{"a":' * depth + "1" + "}" * depth)

    refusal(send(MAX_DEPTH), 422, "invalid_request")
    for depth in (MAX_DEPTH + 1, 100_000):
        assert f"{MAX_DEPTH} deep" in refusal(send(depth), 400, "malformed_json")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_is_read_to_its_size_limit_and_never_cut_short(world, chunked):
    def send(size):
        body = io.BytesIO(b'{"name": "Zed"}'.ljust(size))
        framing = {"HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input_terminated": True}
        environ = framing if chunked else {}
        return world.request(
            "POST", "/v1/hosts", ADMIN, input_stream=body, environ_overrides=environ
        )

    refusal(send(MAX_BODY_BYTES + 1), 413, "request_entity_too_large")
    assert send(MAX_BODY_BYTES).status_code == 201


def test_past_the_resubmission_limit_the_last_move_stands_and_a_host_can_enter_another(
    world, monkeypatch
):
    monkeypatch.setattr(limits, "SUBMISSIONS_PER_PHASE", 5)
    game = world.create(FOUR)
    for _ in range(limits.SUBMISSIONS_PER_PHASE):
        receipt = game.send("Ada", MOVE, "round-1").json["receipt"]
    refusal(game.send("Ada", MOVE), 409, "too_many_submissions")
    assert game.view("Ada")["submission"]["receipt"] == receipt
    assert game.send("Bo", MOVE).status_code == 200
    game.ok("PUT", "/phases/round-1/submission", json={"player": "Ada", "move": MOVE})
