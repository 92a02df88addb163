import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from application.accounts.callers import SeatHolder
from tests.support.chromium import PHONE, chromium, chromium_tabs
from tests.support.page_map import addresses
from tests.support.sample_games import FOUR, MOVE, play_at_random
from tests.support.world import ADMIN, GameClient

pytestmark = pytest.mark.slow

FIVE = ["Ada", "Bo", "Cy", "Di", "Ed"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def tabs(browser, world):
    world.clock.time = datetime.now(UTC)
    with chromium_tabs(browser, world) as opened:
        yield opened


def on_a_phone(tabs, game, seat, **settings):
    return tabs.open(tabs.world.dealer.pages.link_for(SeatHolder(game.id, seat)), PHONE, **settings)


def group(page, name):
    return page.get_by_role("group", name=name)


def tap(page, **answers):
    for name, label in answers.items():
        group(page, re.compile(f"^{name}", re.IGNORECASE)).get_by_label(label).check()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def send(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    press(page, "Send move")
    expect(page.get_by_text("Sent for")).to_be_visible()


def test_a_game_is_created_played_disputed_and_corrected(tabs, world):
    host = tabs.open(world.dealer.pages.link_for(world.dealer.access.host_named("admin")))
    host.get_by_role("link", name="New game").click()
    host.get_by_role("link", name="Set up Life's Highs and Lows").click()
    host.get_by_label("Players").fill("Ada\nBo\nCy\nDi")
    tap(host, deadlines="A fixed length", counted="Minutes")
    host.get_by_label("Each phase lasts").fill("9")
    press(host, "Check the players")
    press(host, "Start the game")
    game = GameClient(world, host.url.split("/")[4], {})
    phones = {}
    for seat in ("Ada", "Bo"):
        host.get_by_role("button", name=f"Copy link for {seat}").click()
        phones[seat] = tabs.open(host.get_by_label(f"{seat}'s link").input_value(), PHONE)
        assert phones[seat].url == f"{tabs.url}/games/{game.id}/play"
        tap(phones[seat], stab="Di", heal="Ada", mourn="Bo")
        send(phones[seat])
    ada = phones["Ada"]
    expect(ada.get_by_text(game.view()["submissions"]["Ada"]["receipt"])).to_be_visible()

    press(host, "Start the clock")
    expect(host.get_by_text("2 of 4 in")).to_be_visible()
    press(host, "Close Round 1 now")
    ada.reload()
    tap(ada, stab="Cy", heal="Di", mourn="Ada")
    send(ada)
    ada.get_by_role("link", name="Dispute Round 1").click()
    ada.get_by_label("What went wrong").fill("I meant to stab Cy")
    press(ada, "Send to the hosts")

    host.get_by_role("link", name="Rulings").click()
    expect(host.get_by_text("I meant to stab Cy")).to_be_visible()
    host.get_by_role("link", name="Replay Round 1").click()
    host.get_by_role("link", name="Change Ada's move").click()
    tap(host, stab="Cy")
    press(host, "Preview")
    expect(host.locator("ins").first).to_contain_text("stab Cy")
    expect(host.get_by_text("You cannot stab Cy two rounds running")).to_be_visible()
    tap(host, what="Replace it", stab="Bo")
    press(host, "Update the preview")
    host.get_by_label("Reason").fill("A slip")
    host.get_by_label("Public notice").fill("Round 1 is corrected")
    press(host, "Confirm the ruling")
    expect(host.get_by_text("This is revision 2")).to_be_visible()
    assert game.get("/phases/round-1")["moves"]["Ada"]["stab"] == "Cy"
    assert game.view()["submissions"]["Ada"]["move"]["stab"] == "Bo"
    expect(ada.get_by_text("Round 1 is corrected").first).to_be_visible()

    with host.expect_navigation():
        host.get_by_label("View as").select_option("Bo")
    expect(host.get_by_text("only what Bo can see")).to_be_visible()
    host.get_by_role("heading", level=1).click()
    host.keyboard.press("ArrowRight")
    expect(host.locator("[aria-current=step]")).to_contain_text("Round 2")


def test_polling_leaves_a_half_filled_form_alone_until_its_phase_ends(tabs, world):
    game = world.create(FOUR, phase_seconds=60)
    ada = on_a_phone(tabs, game, "Ada", timezone_id="Asia/Tokyo", locale="en-GB")
    due = datetime.fromisoformat(game.view()["phase"]["deadline"]).astimezone(
        ZoneInfo("Asia/Tokyo")
    )
    expect(ada.get_by_text("Closes")).to_contain_text(f"{due.hour}:{due:%M}")
    tap(ada, stab="Bo")
    ada.get_by_text("Or type it").click()
    typed = ada.get_by_label("Your move, as")
    typed.fill("stab B")
    game.rule(type="let_stand", notice="A word from the host")
    expect(ada.get_by_text("A word from the host").first).to_be_visible()
    ada.keyboard.type("o")
    game.rule(type="adjust", player="Ada", garnets=2, notice="Two garnets")
    expect(ada.get_by_text("Two garnets").first).to_be_visible()
    expect(typed).to_have_value("stab Bo")
    expect(group(ada, "Stab").get_by_label("Bo")).to_be_checked()
    lost = ada.get_by_role("alert").filter(has_text="is no longer open")
    expect(lost).to_have_count(0)
    game.close()
    expect(ada.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(group(ada, "Stab").get_by_label("Bo")).not_to_be_checked()
    expect(lost).to_contain_text("Round 1")
    expect(lost).to_be_in_viewport()
    game.close()
    expect(ada.get_by_role("heading", name="Round 3")).to_be_visible()
    expect(lost).to_have_count(0)


def test_a_form_whose_choices_change_keeps_what_was_tapped(tabs, world):
    game = world.create(FOUR, match="human-pyramid", phase_seconds=300)
    ada = on_a_phone(tabs, game, "Ada")
    tap(ada, your="36")
    game.rule(type="adjust", player="Ada", garnets=1)
    ada.get_by_label("Buy Blocks").check()
    tap(ada, put="24")
    expect(group(ada, "Put a Block").get_by_label("30")).to_be_disabled()
    send(ada)
    assert game.view("Ada")["submission"]["move"] == {"box": 36, "blocks": [24]}


def test_highs_and_lows_is_played_by_keyboard_with_three_different_targets(tabs, world):
    game = world.create(FOUR)
    ada = on_a_phone(tabs, game, "Ada")
    tap(ada, stab="Cy", heal="Cy", mourn="Di")
    press(ada, "Send move")
    expect(group(ada, "Stab").get_by_role("alert")).to_have_text("Choose one.")
    for key in ("Tab", "ArrowRight", "Tab", "Tab", "Tab", "ArrowRight", "Tab"):
        ada.keyboard.press(key)
    with ada.expect_navigation():
        ada.keyboard.press("Enter")
    assert game.view("Ada")["submission"]["move"] == MOVE | {"special": {"type": "dodge"}}


def test_hand_signals_asks_for_as_many_targets_as_the_signal_takes(tabs, world):
    game = world.create(FOUR, match="hand-signals")
    ada = on_a_phone(tabs, game, "Ada")
    tap(ada, left="Palm", at="Bo", right="Profit")
    send(ada)
    sent = {"left": "palm", "targets": ["Bo"], "right": "profit"}
    assert game.view("Ada")["submission"]["move"] == sent
    tap(ada, hands="Pray")
    expect(group(ada, "Left hand")).to_be_hidden()
    send(ada)
    assert game.view("Ada")["submission"]["move"] == {"both": "pray"}


def test_ben_hur_is_played_by_ranking_and_by_routes_that_follow_each_other(tabs, world):
    game = world.create({"match": "ben-hur", "players": FIVE, "seed": "a"})
    ada = on_a_phone(tabs, game, "Ada")
    pieces = ["Air", "Fire", "Earth", "Water", "Aether"]
    for name, labels in (("The other players", FIVE[1:]), ("The pieces", pieces)):
        for select, label in zip(
            group(ada, name).get_by_role("combobox").all(), labels, strict=True
        ):
            select.select_option(label=label)
    send(ada)
    assert game.view("Ada")["submission"]["move"]["pieces"] == [each.lower() for each in pieces]
    for seed in range(20):
        play_at_random(game, seed, phases=1)
        won = {seat: game.view(seat)["choices"].get("routes", {}) for seat in FIVE}
        if len(won[seat := max(FIVE, key=lambda each: len(won[each]))]) > 1:
            break
    (first, starts), (second, onward), *_ = won[seat].items()
    phone, (offers,) = on_a_phone(tabs, game, seat), starts.values()
    one = next(offer for offer in offers if not offer["default"])
    other = onward[one["ends"]][-1]
    group(phone, f"{first}-step").get_by_label(one["route"]).check()
    expect(group(phone, f"{second}-step")).to_contain_text(f"starts on {one['lands']}")
    group(phone, f"{second}-step").get_by_label(other["route"]).check()
    group(phone, "Token 1").get_by_label("Zone 4").check()
    group(phone, "Token 2").get_by_label("Zone 1").check()
    send(phone)
    move = game.view(seat)["submission"]["move"]
    assert (move["routes"][first], move["routes"][second]) == (one["route"], other["route"])
    assert [each["zone"] for each in move["tokens"]] == [4, 1]


def test_five_card_trick_moves_on_by_itself_and_drops_the_pair_just_played(tabs, world):
    game = world.create({"match": "five-card-trick", "players": FIVE[:2]})
    ada = on_a_phone(tabs, game, "Ada")
    tap(ada, your="Grow + Block", the="Steal")
    send(ada)
    game.send("Bo", {"cards": ["score", "claim"]})
    expect(ada.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(ada.get_by_label("Grow + Block")).to_have_count(0)
    sent = {"cards": ["grow", "block"], "block": "steal"}
    assert game.get("/phases/round-1")["moves"]["Ada"] == sent


def test_black_and_white_gives_each_player_the_form_on_their_turn(tabs, world):
    game = world.create({"match": "black-and-white", "players": FIVE[:2]})
    ada, bo = (on_a_phone(tabs, game, seat) for seat in game.players)
    expect(ada.get_by_text("You have no move")).to_be_visible()
    tap(bo, leader="Ada")
    send(bo)
    ada.get_by_label("Points to spend").fill("12")
    send(ada)
    expect(bo.get_by_text("The leader played white")).to_be_visible()
    bo.get_by_label("Points to spend").fill("13")
    send(bo)
    assert game.view()["totals"] == {"Ada": 0, "Bo": 1}


def test_an_error_fades_once_its_field_is_answered(tabs, world):
    ada = on_a_phone(tabs, world.create(FOUR, match="human-pyramid"), "Ada")
    press(ada, "Send move")
    error = group(ada, "Your box").get_by_role("alert")
    red = error.evaluate("each => getComputedStyle(each).color")
    tap(ada, your="36")
    expect(error).not_to_have_css("color", red)


def test_a_stopped_short_clock_is_polled_as_quickly_as_a_running_one(tabs, world):
    game = world.create(FOUR, phase_seconds=60)
    game.ok("POST", "/pause")
    ada = on_a_phone(tabs, game, "Ada")
    wait = """() => new Promise((found) => {
        const wait = setTimeout;
        window.setTimeout = (act, delay) => (act.name === "poll" && found(delay), wait(act, delay));
    })"""
    assert ada.evaluate(wait) == 1000


def test_the_longest_names_never_widen_a_page_on_a_phone(tabs, world):
    names = [letter * 64 for letter in "WMOQD"]
    body = {"name": names[0], "players": names, "garnets": 5}
    season = world.ok("POST", "/v1/seasons", ADMIN, json=body)
    tokens = {seat: each["token"] for seat, each in season["seats"].items()}
    at = f"/v1/seasons/{season['id']}"
    world.ok("POST", f"{at}/transfers", tokens[names[0]], json={"to": names[1], "garnets": 1})
    world.ok("POST", f"{at}/results", ADMIN, json={"title": names[1], "winners": names[:1]})
    script = {"match": "highs-and-lows", "title": names[1], "season": season["id"], "seed": "wide"}
    game = GameClient(world, world.ok("POST", "/v1/games", ADMIN, json=script)["id"], tokens)
    play_at_random(game, seed=3, phases=2)
    game.ok("POST", "/phases/round-1/disputes", names[0], json={"text": names[0]})
    game.rule(type="adjust", player=names[0], points=1, phase="round-1")
    links = world.dealer.pages.link_for
    phone = tabs.open(links(world.dealer.access.host_named("admin")), PHONE)
    phone.goto(links(SeatHolder(season["id"], names[0]), base=tabs.url))
    widths = {}
    for path in addresses(world, "GET", game_id=[game.id], season_id=[season["id"]]):
        url = f"{tabs.url}{path}?player={names[0]}&phase=round-1"
        answer = phone.request.get(url)
        if answer.status == 200 and "text/html" in answer.headers["content-type"]:
            phone.goto(url)
            widths[path] = phone.evaluate("document.documentElement.scrollWidth")
    assert len(widths) >= 40
    assert {path: width for path, width in widths.items() if width > PHONE["width"]} == {}
