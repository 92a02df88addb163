"""What holds for every page and every form, in a game and a season whose names are markup."""

import re
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from werkzeug.datastructures import MultiDict

from application.accounts.callers import SeatHolder
from application.repository import Repository
from tests.support.every_role import EveryRole
from tests.support.form_browser import FormBrowser, parsed
from tests.support.page_map import addresses
from tests.support.sample_games import play_at_random
from tests.support.world import ADMIN, GameClient

NAMES = ['<blink a="1">', "'\"><blink>", "&amp; <blink>", "</svg><blink>", "[a](/b) <blink>"]
JUNK = ["", "\0", "-1", "9" * 5000, "<blink>", "\ud7ff\n😀"]


@pytest.fixture
def table(world):
    body = {"name": NAMES[0], "players": NAMES, "garnets": 5}
    season = world.ok("POST", "/v1/seasons", ADMIN, json=body)
    elsewhere = {"title": NAMES[1], "winners": NAMES[:1]}
    world.ok("POST", f"/v1/seasons/{season['id']}/results", ADMIN, json=elsewhere)
    script = {"match": "ben-hur", "title": NAMES[1], "season": season["id"], "seed": "markup"}
    script["options"] = {"piece_names": {"fire": NAMES[3], "air": NAMES[4]}}
    tokens = {seat: each["token"] for seat, each in season["seats"].items()}
    game = GameClient(world, world.ok("POST", "/v1/games", ADMIN, json=script)["id"], tokens)
    play_at_random(game, seed=3, phases=4)
    game.send(NAMES[0], {"tokens": NAMES[0]})
    game.ok("POST", "/phases/round-1/disputes", NAMES[0], json={"text": NAMES[0]})
    game.rule(type="adjust", player=NAMES[0], points=1, reason=NAMES[0], notice=NAMES[1])
    browser = FormBrowser.hosting(world).go(
        world.dealer.pages.link_for(SeatHolder(season["id"], NAMES[0]))
    )
    query = urlencode({"phase": "round-2", "player": NAMES[0], "match": "ben-hur"})

    def paths(method):
        found = addresses(world, method, game_id=[game.id], season_id=[season["id"]])
        return [f"{path}?{query}" for path in found]

    def pages():
        for path in paths("GET"):
            response = browser.go(path).response
            if response.mimetype == "text/html" and response.text:
                yield path, response, browser.page

    return SimpleNamespace(game=game, browser=browser, paths=paths, pages=pages)


def test_names_stay_text_and_every_page_is_strict_and_labelled(table):
    shown = 0
    for path, response, page in table.pages():
        shown += response.status_code == 200
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert not page.findall(".//blink") + page.findall(".//a[@href='/b']"), path
        assert not page.findall(".//*[@style]") + page.findall(".//style"), path
        assert all(each.get("src", "").startswith("/static/") for each in page.iter("script"))
        assert not re.search(r"""\{['"]|\[['"]|\('|Decimal\(|\bTrue\b""", table.browser.text), path
        ids = [each.get("id") for each in page.iterfind(".//*[@id]")]
        assert len(ids) == len(set(ids)), path
        named = {label.get("for") for label in page.iter("label")} - {None}
        wrapped = {control for label in page.iter("label") for control in label.iter()}
        for control in (e for e in page.iter() if e.tag in ("input", "select", "textarea")):
            is_labelled = control in wrapped or control.get("id") in named
            assert is_labelled or control.get("aria-label") or control.get("type") == "hidden", path
    assert shown >= 40


@pytest.fixture
def loads(monkeypatch):
    loads = []
    for name in ("recent", "load", "load_afresh"):
        method = getattr(Repository, name)
        monkeypatch.setattr(Repository, name, lambda *a, m=method: loads.append(a) or m(*a))
    return loads


def test_no_page_loads_an_aggregate_unless_it_tries_out_a_correction(table, loads):
    loading = set()
    for path in table.paths("GET"):
        loads.clear()
        table.browser.client.get(path)
        if loads:
            loading.add(path.partition("?")[0])
    assert any(path.endswith("/rule/stand") for path in loading)
    allowed = re.compile(r"/host/rule/|/strike$")
    assert [path for path in loading if not allowed.search(path)] == []


def test_no_read_of_the_api_loads_an_aggregate(new_world, loads):
    everyone = EveryRole(new_world(webhook_hosts="127.0.0.1"))
    world, answered = everyone.world, set()
    assert loads
    loads.clear()
    for rule in world.app.url_map.iter_rules():
        if "GET" in rule.methods and hasattr(world.app.view_functions[rule.endpoint], "who"):
            values = everyone.values(rule.rule) | {"phase": "round-1"}
            path = rule.build({name: values[name] for name in rule.arguments})[1]
            for role in ("nobody", "player", "host", "administrator"):
                with world.request("GET", path, everyone.tokens(path)[role]) as response:
                    answered |= {path} if response.status_code == 200 else set()
                assert loads == [], (path, role)
    assert len(answered) >= 40


def test_no_form_is_taken_without_its_mark_or_from_another_site(table):
    client, log = table.browser.client, table.game.log()
    mark = table.browser.page.find(".//input[@name='csrf']").get("value")
    for path in table.paths("POST"):
        for data, site in (
            ({}, "same-origin"),
            ({"csrf": "é"}, "none"),
            ({"csrf": mark}, "cross-site"),
        ):
            response = client.post(path, data=data, headers={"Sec-Fetch-Site": site})
            assert (response.status_code, response.mimetype) == (403, "text/html"), path
    assert table.game.log() == log


def test_a_player_and_a_stranger_are_turned_away_from_every_hosts_page(table, world):
    player = FormBrowser.playing(world, table.game.view()["season"], NAMES[0])
    world.new_host("Jo")
    log = table.game.log()
    for browser, status in ((player, 401), (FormBrowser.hosting(world, name="Jo"), 403)):
        mark = {"csrf": browser.page.find(".//input[@name='csrf']").get("value")}
        for method in ("GET", "POST"):
            for path in table.paths(method):
                if re.search(r"/host[/?]|^/hosts", path):
                    assert browser.go(path, method, data=mark).status == status, path
    assert table.game.log() == log


@pytest.mark.slow
@pytest.mark.databases("sqlite", "postgresql")
def test_junk_in_any_form_or_address_is_never_a_failure_of_the_server(table):
    forms = {
        form.get("action", path): form
        for path, response, _ in table.pages()
        for form in parsed(response.text).iterfind(".//form[@method='post']")
        if form.get("action") != "/sign-out"
    }
    assert len(forms) >= 25
    for junk in JUNK:
        for action, form in forms.items():
            data = MultiDict()
            for control in form.iterfind(".//*[@name]"):
                name, is_typed = control.get("name"), control.get("type") not in ("radio", "hidden")
                spoilt = name not in ("csrf", "form") and (is_typed or junk == "\0")
                if name not in data or name == "form":
                    data.add(name, junk if spoilt else control.get("value", ""))
            assert table.browser.client.post(action, data=data).status_code < 500, (action, junk)
    for junk in JUNK[1:4]:
        query = urlencode(dict.fromkeys(["phase", "player", "as", "to", "match", "after"], junk))
        for path in table.paths("GET"):
            response = table.browser.client.get(f"{path.partition('?')[0]}?{query}")
            assert response.status_code < 500, (path, junk)


def test_an_unknown_address_is_a_page_for_a_browser_and_a_problem_for_a_program(world):
    assert "There is nothing here" in FormBrowser(world, "/games/nowhere").text
    assert "There is nothing here" in FormBrowser(world, "/nowhere").text
    assert world.request("GET", "/nowhere").mimetype == "application/problem+json"
    assert FormBrowser(world, "/v1/nowhere").response.mimetype == "application/problem+json"
