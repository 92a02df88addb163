import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE, chromium, chromium_tabs
from tests.support.discord_servers import Member, link_players, settle

pytestmark = [pytest.mark.slow, pytest.mark.databases("sqlite")]


def test_settings_follow_the_setting_up_and_keep_what_was_typed(world, servers, server, game):
    with chromium() as browser, chromium_tabs(browser, world) as tabs:
        page = tabs.open(
            world.dealer.pages.link_for(world.dealer.access.host_named("admin")), PHONE
        )
        page.clock.install(time=0)
        page.goto(f"/games/{game.id}/host/settings")
        page.get_by_role("button", name="Set up Discord").click()
        code = page.get_by_label("Your code").input_value()
        server.invite(page.get_by_role("link", name="Invite Dealer").get_attribute("href"))
        page.get_by_label("Title").fill("Half a ti")

        def shows(words):
            settle(world, 10)
            page.clock.run_for(5000)
            expect(page.locator("#discord")).to_contain_text(words)

        with page.expect_response("**/settings/pulse") as unchanged:
            page.clock.run_for(5000)
        assert unchanged.value.status == 304

        servers.interfere = lambda *_: (502, {}) if len(server.channels) > 3 else None
        Member(world, server).command("setup", code=code)
        shows("Setting up is held up.")
        expect(page.get_by_text("2 of 6 channels done").first).to_be_visible()
        expect(page.get_by_label("Your code")).to_have_count(0)

        servers.interfere = lambda *_: None
        world.clock.advance(600)
        shows("Not linked yet: Ada, Bo, Cy, Di")
        link_players(game, server, ["Ada"])
        shows("Not linked yet: Bo, Cy, Di")
        expect(page.get_by_label("Title")).to_have_value("Half a ti")
        page.get_by_role("button", name="Run again").click()
        expect(page.get_by_text("going through the channels again")).to_be_visible()
