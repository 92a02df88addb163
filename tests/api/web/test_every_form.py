"""Every form, found from the app's own map, is sent twice and from a page that has gone stale."""

import io
import json
import re
from functools import cached_property

import pytest
import sqlalchemy as sa

from tests.support.discord_servers import BOT_SETTINGS, MANAGE_SERVER
from tests.support.form_browser import FormBrowser
from tests.support.hiding import HIDING
from tests.support.live_matches import BAZAAR_GAME, LIVE_RULES
from tests.support.pictures import attach, image
from tests.support.sample_games import FOUR, MOVE
from tests.support.seasons import FIVE, SeasonClient

SCRIPT = json.dumps(FOUR).encode()
HOOK = "http://127.0.0.1/hush"


class Table:
    """Makes what a case asks for, once. Each page that it opens is another tab of one browser."""

    def __init__(self, world):
        self.world = world
        self.browser = FormBrowser.hosting(world)
        self.seats = {}

    @cached_property
    def game(self):
        return self.world.create(FOUR, close_when_locked=True, review=True)

    @cached_property
    def season(self):
        return SeasonClient(self.world, garnets=3)

    @cached_property
    def jo(self):
        return self.world.new_host("Jo")

    def at(self, path):
        return self.browser.tab().go(path)

    def host(self, kind, page=""):
        return self.at(f"/{kind}s/{getattr(self, kind).id}/host{page}")

    def player(self, kind, page="", seat="Ada"):
        scope = getattr(self, kind).id
        if scope not in self.seats:
            self.seats[scope] = FormBrowser.playing(self.world, scope, seat)
        return self.seats[scope].tab().go(f"/{kind}s/{scope}/play{page}")


def case(button, page, given=None, change=None, upload=None, refused=409):
    """`change` makes the form stale. By default, that is sending it from another tab."""
    return button, page, given, change, upload or {}, refused


def hold(t):
    t.game.close()


def finish(t):
    t.game.rule(type="override_result", result={"winners": ["Ada"], "elimination_candidates": []})


def race(t):
    phases = [{"phase": "selection"}, {"phase": "prediction"}]
    t.game = t.world.create({"match": "ben-hur", "players": FIVE, "phases": phases})


def deal(t):
    t.game = t.world.create(HIDING)


def bazaar(t):
    t.world.restart(rules=LIVE_RULES)
    t.browser = FormBrowser.hosting(t.world)
    t.game = t.world.create(BAZAAR_GAME, close_when_locked=True)
    t.game.ok("POST", "/phases/round-1/actions", "Bo", json={"text": "Ask who is the spy?"})


def lock(t):
    t.game.send("Ada", MOVE)
    t.player("game").press("Lock in")


def main_match(t):
    t.season.enter(winners=["Ada"], tokens_of_life=["Ada"], elimination_candidates=["Ed"])


def spare_token(t):
    t.season.enter(winners=["Ada"], tokens_of_life=["Ada"] * 2, elimination_candidates=["Ed"])


def no_candidate(t):
    t.season.enter(winners=["Ada", "Bo"])


def vote(t):
    no_candidate(t)
    t.season.ok("PUT", "/vote", json={"called": True})


def final(t):
    for player in FIVE[:3]:
        t.season.do("/eliminations", player=player)


def chosen(page):
    return page.fill("Stab", "Bo").fill("Heal", "Cy").fill("Mourn", "Di")


def reason(page):
    return page.fill("Reason", "A slip")


def shared(kind):
    def settings(t):
        return t.host(kind, "/settings")

    def players(t):
        return t.host(kind, "/players")

    def add_cohost(t):
        t.world.new_host("Jo")
        settings(t).fill("A host's name", "Jo").press("Add co-host")

    def webhook(t):
        return settings(t).fill("Webhook address", HOOK).fill("Format", "JSON, for a program")

    def set_up_discord(t):
        code = getattr(t, kind).ok("POST", "/discord/channels")["code"]
        t.world.dealer.channels.setups.confirm(code, "1", "2", MANAGE_SERVER)

    def messages(t):
        return t.host(kind, "/messages")

    return {
        f"/{kind}s/host/announcements": case(
            "Announce", lambda t: messages(t).fill("Announcement", "Hello")
        ),
        f"/{kind}s/host/answers": case(
            "Answer Ada",
            lambda t: messages(t).fill("Your answer", "No"),
            lambda t: getattr(t, kind).ok("POST", "/questions", "Ada", json={"text": "May I?"}),
        ),
        f"/{kind}s/host/from-chat": case(
            "Record it", lambda t: messages(t).fill("Who said", "Bo").fill("What they", "Why?")
        ),
        f"/{kind}s/play/questions": case(
            "Ask", lambda t: t.player(kind, "/messages").fill("Your question", "May I?")
        ),
        f"/{kind}s/host/links": case(
            "Copy link for Bo", players, change=lambda t: players(t).press("Reset Bo")
        ),
        f"/{kind}s/host/tokens": case("Reset Bo", players),
        f"/{kind}s/host/aliases": case("Save names", lambda t: players(t).fill("Bo", "Robert")),
        f"/{kind}s/host/names": case(
            "Correct the names", lambda t: players(t).fill("Listed as 'Bo'", "Beau")
        ),
        f"/{kind}s/host/title": case("Save the title", lambda t: settings(t).fill("Title", "Two")),
        f"/{kind}s/host/archive": case("Archive the", settings),
        f"/{kind}s/host/hosts": case(
            "Add co-host",
            lambda t: settings(t).fill("A host's name", "Jo"),
            lambda t: t.world.new_host("Jo"),
        ),
        f"/{kind}s/host/hosts/remove": case("Remove Jo", settings, add_cohost),
        f"/{kind}s/host/webhooks": case("Add webhook", webhook),
        f"/{kind}s/host/webhooks/tend": case(
            "Remove the webhook", settings, lambda t: webhook(t).press("Add webhook")
        ),
        f"/{kind}s/host/channels": case("Set up Discord", settings),
        f"/{kind}s/host/channels/stop": case("Disconnect", settings, set_up_discord),
        f"/{kind}s/play/discord": case("Get a code", lambda t: t.player(kind)),
    }


CASES = {
    **shared("game"),
    **shared("season"),
    "/sign-in": case(
        "Sign in",
        lambda t: t.at("/sign-in").fill("Your private", t.game.tokens["Ada"]),
        refused=None,
    ),
    "/sign-out": case("Sign out", lambda t: t.at("/"), refused=None),
    "/hosts": case("Add host", lambda t: t.at("/hosts").fill("Name", "Jo")),
    "/hosts/links": case(
        "Copy link for admin",
        lambda t: t.at("/hosts"),
        change=lambda t: t.at("/hosts").press("Reset admin"),
    ),
    "/hosts/remove": case(
        "Remove the host",
        lambda t: t.at("/hosts").fill("Whom to remove", "Jo"),
        lambda t: t.world.new_host("Jo"),
    ),
    "/hosts/games": case(
        "Join its hosts",
        lambda t: t.at("/hosts/games"),
        lambda t: t.world.create(FOUR, t.jo),
    ),
    "/enter": case("Become Jo", lambda t: t.at(f"/enter/{t.jo}"), refused=None),
    "/hosts/tokens": case("Reset admin", lambda t: t.at("/hosts")),
    "/hosts/backups": case("Take a backup now", lambda t: t.at("/hosts/backups")),
    "/games/new": case(
        "Start the game",
        lambda t: (
            t.at("/games/new?match=black-and-white").fill("Players", "Ada\nBo").press("Check")
        ),
    ),
    "/games/from-script": case(
        "Create the game", lambda t: t.at("/games/from-script"), upload={"script:file": SCRIPT}
    ),
    "/own-matches/delete": case(
        "Delete",
        lambda t: t.at("/games/new"),
        lambda t: t.at("/games/new?match=own").fill("Title", "Mine").press("Save it"),
    ),
    "/games/host/close": case("Close Round 1", lambda t: t.host("game")),
    "/games/host/publish": case("Publish", lambda t: t.host("game"), hold),
    "/games/host/deadline": case("Move the deadline", lambda t: t.host("game").fill("Add", 2)),
    "/games/host/decision": case("Stop the match", lambda t: t.host("game"), race),
    "/games/host/review": case("Turn review off", lambda t: t.host("game", "/settings")),
    "/games/host/pause": case("Pause", lambda t: t.host("game")),
    "/games/host/resume": case(
        "Start the clock", lambda t: t.host("game"), lambda t: t.game.ok("POST", "/pause")
    ),
    "/games/host/final": case("Declare final", lambda t: t.host("game"), finish),
    "/games/host/pace": case(
        "Save the schedule",
        lambda t: t.host("game", "/settings").fill("Deadlines", "A fixed length"),
    ),
    "/games/host/move": case("Enter move", lambda t: chosen(t.host("game", "/move?player=Ada"))),
    "/games/host/sheet": case(
        "Enter these moves",
        lambda t: (
            t.host("game", "/sheet")
            .fill("Or cells", "Player\tMove\nAda\tstab Bo, heal Cy, mourn Di")
            .press("Read the sheet")
        ),
    ),
    "/games/host/pictures": case(
        "Attach the picture",
        lambda t: t.host("game", "/pictures").fill("Caption", "A map").fill("Who", "Everyone"),
        upload={"picture:file": image()},
    ),
    "/games/host/pictures/take-back": case(
        "Take back", lambda t: t.host("game", "/pictures"), lambda t: attach(t.game)
    ),
    "/games/host/scores": case(
        "Publish these scores",
        lambda t: t.host("game", "/scores").fill("Points", 2).press("Preview"),
        deal,
    ),
    "/games/host/rule": case(
        "Confirm the ruling",
        lambda t: reason(
            t.host("game", "/rule/adjust").fill("Player", "Bo").fill("Points", 1).press("Preview")
        ),
    ),
    "/games/play/move": case("Send move", lambda t: chosen(t.player("game"))),
    "/games/play/unlock": case(
        "Unlock", lambda t: t.player("game"), lock, lambda t: t.game.send("Ada", MOVE)
    ),
    "/games/play/disputes": case(
        "Send to the hosts", lambda t: t.player("game", "/disputes").fill("What went", "A slip")
    ),
    "/seasons/new": case(
        "Start the season",
        lambda t: t.at("/seasons/new").fill("Name", "S").fill("Players", "Ada\nBo").press("Check"),
    ),
    "/seasons/host/players": case(
        "Make the change",
        lambda t: (
            t.host("season", "/players")
            .fill("Whose seat", "Bo")
            .fill("What happens", "A substitute")
            .fill("The substitute", "Flo")
        ),
    ),
    "/seasons/host/garnets": case(
        "Post it", lambda t: reason(t.host("season", "/garnets").fill("Player", "Bo"))
    ),
    "/games/act": case(
        "Confirm",
        lambda t: t.player("game").follow("Peek").fill("Player", "Bo").press("Continue"),
        bazaar,
    ),
    "/games/play/lock": case("Lock in", lambda t: t.player("game", seat="Ed"), bazaar, refused=0),
    "/games/host/action-reply": case(
        "Send reply", lambda t: t.host("game").follow("Reply").fill("Your reply", "Di"), bazaar
    ),
    "/seasons/host/trading": case("Freeze", lambda t: t.host("season", "/garnets")),
    "/seasons/host/games": case(
        "Start the game", lambda t: t.host("season", "/games?match=hand-signals")
    ),
    "/seasons/host/results": case(
        "Enter the result",
        lambda t: (
            t.host("season", "/results")
            .fill("Which match", "Fruit Stand")
            .fill("Winners", "Ada")
            .press("Preview")
        ),
    ),
    "/seasons/host/results/1": case(
        "Confirm the correction",
        lambda t: reason(t.host("season", "/results/1").fill("Ada", 2).press("Preview")),
        main_match,
    ),
    "/seasons/host/results/1/strike": case(
        "Strike it", lambda t: reason(t.host("season", "/results/1/strike")), main_match
    ),
    "/seasons/host/opponent": case(
        "Pick", lambda t: t.host("season").fill("The opponent", "Bo"), main_match
    ),
    "/seasons/play/opponent": case(
        "Pick", lambda t: t.player("season", seat="Ed").fill("The opponent", "Bo"), main_match
    ),
    "/seasons/play/token": case(
        "Confirm the Token", lambda t: t.player("season").fill("Who gets", "Bo"), spare_token
    ),
    "/seasons/host/token": case(
        "Confirm the Token",
        lambda t: (
            t.host("season").fill("Whose Token", "Ada").fill("Who gets", "Nobody: keep the rest")
        ),
        spare_token,
    ),
    "/seasons/host/vote": case("Call the vote", lambda t: t.host("season"), no_candidate),
    "/seasons/play/ballot": case(
        "Vote", lambda t: t.player("season").fill("Your vote", "Di"), vote
    ),
    "/seasons/host/ballot": case(
        "Vote", lambda t: t.host("season").fill("Whose ballot", "Bo").fill("Votes for", "Di"), vote
    ),
    "/seasons/host/vote/close": case(
        "Close it", lambda t: t.host("season").fill("The Candidate", "Di"), vote
    ),
    "/seasons/host/death-matches": case(
        "Set the number", lambda t: t.host("season").fill("Death Matches", 2), main_match
    ),
    "/seasons/play/support": case(
        "Give your support", lambda t: t.player("season").fill("The finalist", "Di"), final
    ),
    "/seasons/host/support": case(
        "Save the support",
        lambda t: t.host("season").fill("Whose support", "Bo").fill("What it is", "A peek"),
        final,
    ),
    "/seasons/host/terms": case(
        "Save the terms", lambda t: t.host("season").fill("A Death Match loser", "Go to the winner")
    ),
    "/seasons/play/dispute": case(
        "Send the dispute", lambda t: t.player("season").fill("What is wrong", "I won"), main_match
    ),
    "/seasons/play/gifts": case("Give", lambda t: t.player("season").fill("To", "Bo")),
    "/seasons/play/leave": case("Leave the season", lambda t: t.player("season")),
}


def short(rule):
    named = re.sub(r"<any\((\w+)\):role>", r"\1", rule.rule).replace("<int:number>", "1")
    return re.sub(r"/<.*?>", "", named)


def stored(world):
    """Every row of the database, but for the outcomes of forms, and every backup."""
    with world.dealer.database.connect() as connection:
        tables = set(sa.inspect(connection).get_table_names()) - {"replies"}
        rows = {t: set(connection.exec_driver_sql(f"SELECT * FROM {t}")) for t in tables}
    return rows, world.dealer.backups.all()


def post(page, button, upload):
    action, data = page.sending(button)
    for key, raw in upload.items():
        data.add(key, (io.BytesIO(raw), "file.json"))
    return action, data, page.client.post(action, data=data)


def notes(page, kind):
    return [each for each in page.page.iter("p") if f"note {kind}" in each.get("class", "")]


@pytest.fixture
def table(new_world):
    return Table(new_world(discord_public_key="00" * 32, **BOT_SETTINGS, webhook_hosts="127.0.0.1"))


def test_every_form_has_its_case(world):
    rules = world.app.url_map.iter_rules()
    posted = [short(r) for r in rules if r.endpoint.startswith("pages.") and "POST" in r.methods]
    assert sorted(posted) == sorted(CASES)


@pytest.mark.parametrize("route", CASES)
def test_a_form_acts_once_says_so_and_is_refused_once_stale(table, route):
    button, opened, given, change, upload, refused = CASES[route]
    if given:
        given(table)
    page, other_tab = opened(table), opened(table)
    before = stored(table.world)

    action, _, first = post(page, button, upload)
    rule, _ = table.world.app.url_map.bind("").match(action.split("?")[0], "POST", return_rule=True)
    assert (short(rule), first.status_code) == (route, 303)
    after = stored(table.world)
    assert after != before

    *_, second = post(page, button, upload)
    assert (second.status_code, second.location) == (303, first.location)
    assert page.go(second.location).status == 200
    assert notes(page, "good")
    assert page.reload().status == 200
    assert stored(table.world) == after

    if change:
        change(table)
        after = stored(table.world)
    _, data, late = post(other_tab, button, upload)
    assert late.status_code == 303
    assert stored(table.world) == after
    if refused:
        assert other_tab.go(late.location).status == refused
        assert notes(other_tab, "bad") or other_tab.page.find(".//p[@class='fault']") is not None
        assert_input_is_kept(other_tab, data)


def assert_input_is_kept(page, data):
    """In each field that the page still has."""
    for field in page.page.iterfind(".//div[@data-field]"):
        key = field.get("data-field")
        if key in data and field.find(".//input[@type='file']") is None:
            expected = [""] if key in data.getlist("secret") else data.getlist(key)
            assert page.held(key) == expected, key
