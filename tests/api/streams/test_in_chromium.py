"""A page on a real server. Its clock is the test's, so it polls only when that is moved on."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE, ChromiumTabs, chromium
from tests.support.running_game import RunningGame
from tests.support.server import running

pytestmark = pytest.mark.slow

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTE_PAUSES = """() => {
    const wait = setTimeout;
    window.setTimeout = (act, ms) => (act.name === "poll" && (window.pause = ms), wait(act, ms));
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("streams")
    with running(folder, "serve", "--database", f"sqlite:///{folder / 'dealer.db'}") as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def game(server):
    return RunningGame(server)


@pytest.fixture
def page(browser, server, game):
    tabs = ChromiumTabs(browser, None, server.url)
    page = tabs.open(f"/enter/{game.tokens['Ada']}", PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    yield page
    page.context.close()
    assert tabs.problems == []


def is_stream(request):
    return "/stream?" in request.url


def tell(server, game, text):
    answer = server.request("POST", f"{game.path}/announcements", json={"text": text})
    assert answer.status_code == 201


def expect_words(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def test_a_page_follows_its_stream_while_it_is_seen_and_signed_in(server, game, page):
    with page.expect_response(is_stream) as opened:
        page.reload()
    assert game.tokens["Ada"] not in opened.value.url
    tell(server, game, "Heard at once")
    expect_words(page, "Heard at once")
    assert page.evaluate("dealerSkew") > 10**12

    with page.expect_event("requestfailed", is_stream):
        page.evaluate(HIDE, True)
    tell(server, game, "Said while hidden")
    with page.expect_response(is_stream):
        page.evaluate(HIDE, False)
    expect_words(page, "Said while hidden")

    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    with page.expect_response(is_stream):
        page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()

    page.evaluate(NOTE_PAUSES)
    page.clock.resume()
    page.wait_for_function("() => window.pause === 60000")
    server.request("POST", f"{game.path}/tokens", json={"player": "Ada"})
    expect_words(page, "You are not signed in for this")


@pytest.mark.parametrize(
    "proxy", [lambda route: route.fulfill(status=429), lambda _: None], ids=["refused", "held back"]
)
def test_a_page_polls_when_it_gets_no_stream(server, game, page, proxy):
    page.route("**/stream?*", proxy)
    with page.expect_request(is_stream):
        page.reload()
    for text in ("First word", "Second word"):
        tell(server, game, text)
        page.clock.run_for(5000)
        expect_words(page, text)
    expect(page.locator("#offline")).to_be_hidden()


def test_more_tabs_than_connections_all_stay_current(server, game, page):
    tabs = [page.context.new_page() for _ in range(6)]
    for tab in tabs:
        with tab.expect_response(is_stream):
            tab.goto(page.url)
    tell(server, game, "For every tab")
    expect_words(tabs[-1], "For every tab")
    page.clock.run_for(5000)
    for tab in tabs:
        expect_words(tab, "For every tab")
