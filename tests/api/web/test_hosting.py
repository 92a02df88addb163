import io
import json
from datetime import timedelta

import pytest

from application.game.creation import NewGame
from domain.game import timing
from tests.support.form_browser import FormBrowser
from tests.support.sample_games import FOUR, FOUR_ROUNDS, MOVE, play_at_random
from tests.support.world import ADMIN, HOST, PUBLIC, GameClient

NAMES = "Ada\nBo: 5\r\n\nCy\nDi\nEd"


def hosting(game, page=""):
    return FormBrowser.hosting(game.world, f"/games/{game.id}/host{page}")


def start(host):
    return host.press("Check the players").press("Start the game")


def created(host):
    return GameClient(host.world, host.path.split("/")[2], {}, ADMIN).view()


def test_a_game_is_created_from_pasted_names_with_its_schedule_and_options(world):
    host = FormBrowser.hosting(world).follow("New game").follow("Set up Human Pyramid")
    host.fill("Players", NAMES).fill("Starting garnets", 2).fill("Rows", "9\n4, 5\n1 2 3")
    host.fill("Deadlines", "Daily").fill("Time zone", "Asia/Tokyo").fill("Hold each", True)
    view = created(start(host))
    assert view["garnets"] == {"Ada": 2, "Bo": 5, "Cy": 2, "Di": 2, "Ed": 2}
    assert view["options"] == {"rows": [[9], [4, 5], [1, 2, 3]]}
    assert (view["pace"]["daily_at"], view["review"]) == ("18:00 Asia/Tokyo", True)


def test_every_match_starts_from_its_untouched_form_with_no_option_set(world):
    host = FormBrowser.hosting(world)
    for match in world.dealer.rules.newest():
        names = ", ".join(f"Player {n}" for n in range(match.players[0]))
        start(host.go(f"/games/new?match={match.id}").fill("Players", names))
        assert created(host)["options"] == {}


@pytest.mark.parametrize(
    ("pasted", "first"),
    [
        ("1. Ada: 3\n2. Bo\n3) Cy\n10. Di", "Ada"),
        ("- Ada: 3\n* Bo\n\u2022 Cy\n- Di", "Ada"),
        ("1. FC Ada: 3\nBo\nCy\nDi", "1. FC Ada"),
    ],
)
def test_a_pasted_list_loses_its_marks_only_if_every_line_has_one(world, pasted, first):
    host = FormBrowser.hosting(world, "/games/new?match=hand-signals").fill("Players", pasted)
    garnets = created(start(host))["garnets"]
    assert garnets == {first: 3, "Bo": 0, "Cy": 0, "Di": 0}


@pytest.mark.parametrize("garnets", ["-1", "2.5", "1000001", "9" * 5000])
def test_impossible_garnets_are_refused_and_not_taken_as_part_of_a_name(world, garnets):
    host = FormBrowser.hosting(world, "/games/new?match=hand-signals")
    host.fill("Players", f"Ada: {garnets}\nBo\nCy\nDi").press("Check the players")
    assert host.fault("Players").startswith("Give Ada a whole number of garnets")


def test_a_short_clock_waits_while_the_host_hands_out_links(world):
    host = FormBrowser.hosting(world, "/games/new?match=hand-signals").fill("Players", NAMES)
    assert created(start(host))["phase"]["status"] == "open"
    start(host.go("/games/new?match=black-and-white").fill("Players", "Ada\nBo"))
    assert "clock is stopped" in host.text
    world.clock.time += timedelta(hours=1)
    phase = created(host.press("Start the clock"))["phase"]
    assert (phase["id"], phase["status"]) == ("lead", "open")
    assert phase["deadline"] == "2030-01-01T13:01:00Z"


def test_a_game_that_cannot_be_paused_as_it_is_created_is_not_created(world, monkeypatch):
    admin, creation = world.dealer.access.host_named("admin"), world.dealer.creation
    new = NewGame(match="black-and-white", players=("Ada", "Bo"))
    assert not creation.create(admin, new).paused
    assert creation.create(admin, new, pause_if_short=True).paused
    monkeypatch.setattr(timing, "pause", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        creation.create(admin, new, pause_if_short=True)
    assert len(world.dealer.queries.games(admin)) == 2


def test_an_error_stands_beside_its_field_and_what_was_typed_is_kept(world):
    host = FormBrowser.hosting(world, "/games/new?match=ben-hur").fill("Title", "Finale")
    assert host.fill("Players", "Zoë\nzoe").press("Check the players").status == 422
    assert "two players" in host.fault("Players")
    assert "exactly 5" in host.fill("Players", "Ada\nBo").press("Check the players").fault(
        "Players"
    )
    host.fill("Players", NAMES).fill("Start: fire", "ZZ").press("Check the players")
    assert "two letters" in host.fault("Start: fire")
    assert (host.value("Title"), host.value("Start: fire")) == (["Finale"], ["ZZ"])
    assert world.ok("GET", "/v1/games", ADMIN)["games"] == []


def test_a_host_sees_who_is_missing_and_enters_moves_by_form_or_text(world):
    game = world.create(FOUR)
    game.send("Ada", MOVE)
    host = hosting(game)
    assert "1 of 4 in" in host.text
    assert "Bo Not sent" in host.text
    host.follow("Enter Bo's move").fill("Stab", "Ada").fill("Heal", "Cy").fill("Mourn", "Di")
    host.press("Enter move").follow("Enter Cy's move")
    host.fill("Your move, as", "stab Ada or Bo").press("Send typed move")
    assert host.fault("Your move, as")
    assert host.value("Your move, as") == ["stab Ada or Bo"]
    host.fill("Your move, as", "stab Ada, heal me, mourn Di").press("Send typed move")
    assert game.view()["waiting_for"] == ["Di"]
    assert game.view("Cy")["submission"]["move"] == {"stab": "Ada", "heal": "Cy", "mourn": "Di"}
    assert "entered by the host admin" in host.go(f"/games/{game.id}/host/replay").text


def test_a_host_extends_sets_pauses_and_resumes_the_clock(world):
    game = world.create(FOUR)
    host = hosting(game).fill("Add", 2).press("Move the deadline")
    assert game.view()["phase"]["deadline"] == "2030-01-02T14:00:00Z"
    host.fill("Change the deadline", "Set a time").fill("New deadline", "2020-01-01T09:00")
    assert "future" in host.press("Move the deadline").fault("New deadline")
    host.fill("New deadline", "2030-01-05T09:00", "Asia/Tokyo").press("Move the deadline")
    assert game.view()["phase"]["deadline"] == "2030-01-05T00:00:00Z"
    assert "3 days 12 hours left" in host.press("Pause the clock").text
    host.press("Start the clock")
    assert game.view()["phase"]["status"] == "open"


def test_players_lock_in_once_the_host_has_allowed_it(world):
    game = world.create(FOUR)
    host = hosting(game, "/settings").fill("Deadlines", "A fixed length")
    host.fill("Each phase lasts", 90).fill("Counted in", "Minutes").fill("Close a phase", True)
    assert host.press("Save the schedule").value("Each phase lasts") == ["90"]
    for seat in game.players:
        game.send(seat, MOVE)
        FormBrowser.playing(world, game.id, seat).press("Lock in")
    assert game.view()["phase"]["deadline"] == "2030-01-01T13:30:00Z"
    assert game.phase == "round-2"


def test_a_held_outcome_is_reviewed_and_then_published(world):
    game = world.create(FOUR, review=True)
    game.send("Ada", MOVE)
    host = hosting(game).press("Close Round 1 now")
    assert "1 of 4 in" in host.text
    host.follow("Review it")
    ada = FormBrowser.playing(world, game.id, "Ada")
    assert "Stabbed Bo" in host.text
    assert "Stabbed Bo" not in ada.text
    host.press("Publish")
    assert "Stabbed Bo" in ada.go(ada.path).text


def test_a_close_button_left_from_an_earlier_phase_closes_nothing(world):
    game = world.create(FOUR)
    host = hosting(game)
    game.close()
    assert host.press("Close Round 1 now").status == 409
    assert game.phase == "round-2"


def test_a_host_decides_a_tie_and_declares_the_game_final_for_its_proof(world):
    game = world.create(FOUR, match="human-pyramid")
    for _ in range(4):
        game.close()
    host = hosting(game).fill("Winner", "Bo").press("Decide")
    assert host.fault("Last") == "Choose one."
    host.fill("Last", "Di").press("Decide")
    bo = FormBrowser.playing(world, game.id, "Bo")
    assert bo.options("Give a Token") == ["Ada", "Cy"]
    bo.fill("Give a Token", "Cy").press("Send move")
    host.press("Close Gifts now").press("Declare final", reveal="yes")
    assert game.view()["result"]["tokens_of_life"] == ["Bo", "Cy"]
    assert bo.go(bo.path).follow("Download the proof").response.json == game.get("/proof", "Bo")
    export = host.follow("Settings").follow("Download the game").response
    assert json.loads(export.text) == game.get("/export")


def test_a_host_stops_a_match_that_offers_it(world):
    game = world.create(FOUR, match="ben-hur", players=["Ada", "Bo", "Cy", "Di", "Ed"])
    play_at_random(game, seed=1, phases=2)
    hosting(game).press("Stop the match").press("Close Round 1 now")
    assert game.view()["status"] == "over"


def test_an_alias_set_on_the_page_can_be_typed(world):
    game = world.create(FOUR)
    hosting(game, "/players").fill("Bo", "Robert, Bobby").press("Save names")
    ada = FormBrowser.playing(world, game.id, "Ada")
    ada.fill("Your move, as", "stab Bobby, heal Cy, mourn Di").press("Send typed move")
    assert game.view("Ada")["submission"]["move"] == MOVE


def test_a_webhook_is_added_and_removed_and_its_address_is_not_shown_again(new_world):
    game = new_world(webhook_hosts="127.0.0.1").create(FOUR)
    host = hosting(game, "/settings").fill("Webhook address", "not an address")
    assert host.press("Add webhook").fault("Webhook address")
    host.fill("Webhook address", "http://127.0.0.1/hush").fill("Who will read it", "One player")
    host.fill("Which player", "Bo").press("Add webhook")
    assert [each["audience"] for each in game.get("/webhooks")["webhooks"]] == [{"player": "Bo"}]
    assert "hush" not in host.response.text
    host.press("Remove the webhook for Bo")
    assert game.get("/webhooks")["webhooks"] == []


def test_a_player_gets_a_code_that_links_discord_to_their_seat(new_world):
    world = new_world(discord_public_key="00" * 32)
    ada = FormBrowser.playing(world, world.create(FOUR).id, "Ada")
    code = ada.press("Get a code").copyable("Your code")
    assert world.dealer.messages.links.link("1", None, code).seat == "Ada"


def test_a_sheet_is_read_row_by_row_and_entered_only_without_faults(world):
    game = world.create(FOUR, match="human-pyramid")
    host = hosting(game).follow("Enter moves from a sheet").press("Read the sheet")
    assert "Choose a file" in host.fault("Or cells")
    host.fill("Or cells", "Player\tBox\nAda\t36\nBo\t37").press("Read the sheet")
    assert "3Bo Fault" in host.text
    assert "No move here for Cy and Di" in host.text
    assert "Enter these moves" not in host.text
    file = (io.BytesIO("Player;Box\nAda;36\nBo;8".encode("utf-16")), "moves.csv")
    assert "both" in host.press("Read the sheet", **{"sheet:file": file}).fault("A CSV")
    host.fill("Or cells", "").press("Read the sheet")
    assert "No move here for Cy and Di" in host.text
    assert game.view()["submissions"] == {}
    assert "Entered 2 moves" in host.press("Enter these moves").text
    assert game.view("Bo")["submission"]["move"] == {"box": 8}


def test_what_a_host_shares_is_the_public_view_unless_they_ask_for_secrets(world):
    game = world.create(FOUR_ROUNDS)
    host = hosting(game).follow("Share or download")
    assert host.copyable("The scoreboard") == game.get("/scoreboard.md", PUBLIC)
    assert host.copyable("Round 4") == game.get("/results.md?phase=round-4", PUBLIC)
    for link, who in (("public", PUBLIC), ("with every secret", HOST)):
        saved = host.follow(f"CSV, scoreboard, {link}").response
        assert saved.data == game.request("GET", "/scoreboard.csv", who).data
