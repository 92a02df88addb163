import pytest
import sqlalchemy as sa

from api.http import rate_limits
from application.accounts.sign_ins import SESSION_LIFETIME
from application.streams import subscribers
from infrastructure.storage.stream_tables import SqlStreamTables
from tests.support.form_browser import FormBrowser
from tests.support.sample_games import FOUR, MOVE
from tests.support.seasons import SeasonClient
from tests.support.world import ADMIN, HOST, PUBLIC, GameClient, World, refusal


def etag(scope, who):
    return scope.request("GET", "", who).headers["ETag"]


def announce(scope, **more):
    scope.ok("POST", "/announcements", json={"text": "Hello"} | more)


def test_an_event_comes_exactly_when_the_viewers_own_etag_changes(world, loop):
    season = SeasonClient(world, garnets=3)
    game = season.start("human-pyramid")
    viewers = [(scope, who) for scope in (game, season) for who in (HOST, PUBLIC, "Ada", "Bo")]
    streams = {viewer: loop.follow(*viewer) for viewer in viewers}
    held, woken = {viewer: etag(*viewer) for viewer in viewers}, []
    for step in (
        lambda: None,
        lambda: game.send("Ada", {"box": 3, "blocks": [12]}),
        lambda: game.send("Bo", {"box": "none"}),
        lambda: season.give("Bo", "Cy", 1),
        lambda: announce(game, to=["Ada"]),
        lambda: world.dealer.games.rebuild(game.id),
        game.close,
        lambda: announce(season),
    ):
        step()
        before, held = held, {viewer: etag(*viewer) for viewer in viewers}
        changed = {viewer: [held[viewer]] for viewer in viewers if held[viewer] != before[viewer]}
        assert {v: news for v, stream in streams.items() if (news := stream.news())} == changed
        woken.append(len(changed))
    assert woken[:6] == [0, 4, 0, 4, 2, 0]
    assert min(woken[6:]) >= 4


def test_a_client_that_is_behind_gets_an_event_at_once(world, loop):
    game = world.create(FOUR)
    old = etag(game, "Ada")
    game.send("Ada", MOVE)
    new = etag(game, "Ada")

    def first(named=None, last=None):
        headers = {"Last-Event-ID": last} if last else {}
        return loop.follow(game, "Ada", query_string={"etag": named}, headers=headers)

    assert first().received == [(0, f"retry: 2000\nid: {new[1:-1]}\n\n".encode())]
    assert first(old).news() == first(last=old[1:-1]).news() == first("junk").news() == [new]
    assert first(new).news() == first(f"W/{new}").news() == first(old, new[1:-1]).news() == []


def test_a_change_between_the_answer_and_the_handover_is_not_missed(world, loop):
    game = world.create(FOUR)
    answer = game.request("GET", "/stream", "Ada")
    game.send("Ada", MOVE)
    assert loop.keep_open(answer).news() == [etag(game, "Ada")]


def test_nothing_may_keep_or_hold_back_a_stream(world, loop):
    answer = loop.follow(world.create(FOUR), PUBLIC, headers={"If-None-Match": "*"}).response
    assert answer.mimetype == "text/event-stream"
    assert answer.headers["Cache-Control"] == "no-store, no-transform"
    assert answer.headers["X-Accel-Buffering"] == "no"
    assert not {"ETag", "Content-Length"} & set(answer.headers.keys())


def test_beats_keep_their_time_whatever_is_sent_between_them(world, loop):
    game = world.create(FOUR)
    stream = loop.follow(game, "Ada")
    loop.wait(10)
    game.send("Ada", MOVE)
    loop.wait(21)
    assert [at for at, piece in stream.received if piece == b":\n\n"] == [1, 16, 31]
    assert len(stream.news()) == 1


@pytest.mark.databases("sqlite", pytest.param("postgresql", marks=pytest.mark.slow))
def test_a_stream_ends_with_its_right_to_the_view_and_no_other_does(world, loop):
    season = SeasonClient(world)
    game, alone = season.start("highs-and-lows"), world.create(FOUR)
    for name in ("Yan", "Zed"):
        game.tokens[name] = season.tokens[name] = world.new_host(name)
        season.do("/hosts", name=name)
    streams = {who: loop.follow(game, who) for who in (*game.players, "Yan", "Zed", HOST, PUBLIC)}
    streams |= {"Bo's season": loop.follow(season, "Bo"), "alone": loop.follow(alone, "Ada")}
    browser = FormBrowser.playing(world, season.id, "Cy")
    streams["page"] = loop.keep_open(browser.client.get(f"/games/{game.id}/play/stream"))
    assert streams["page"].received[0] == streams["Cy"].received[0]
    for ending, step in (
        ({"Ada"}, lambda: world.ok("POST", "/v1/me/token", game.tokens["Ada"])),
        ({"alone"}, lambda: alone.ok("POST", "/tokens", json={"player": "Ada"})),
        ({"Bo", "Bo's season"}, lambda: season.do("/substitutions", player="Bo", name="Vi")),
        ({"Yan"}, lambda: season.ok("DELETE", "/hosts?name=Yan")),
        ({"Zed"}, lambda: world.ok("DELETE", "/v1/hosts?name=Zed", ADMIN)),
        ({"page"}, lambda: browser.press("Sign out")),
    ):
        for stream in streams.values():
            stream.news()
        step()
        assert {who for who, stream in streams.items() if stream.has_ended} == ending
        assert [streams.pop(who).news() for who in ending] == [[]] * len(ending)


def test_a_pages_stream_ends_when_its_session_runs_out(world, loop):
    season = SeasonClient(world)
    browser = FormBrowser.hosting(world)
    stream = loop.keep_open(browser.client.get(f"/seasons/{season.id}/host/stream"))
    announce(season)
    assert stream.news() == [etag(season, HOST)]
    world.clock.time += SESSION_LIFETIME
    announce(season)
    assert stream.has_ended
    assert stream.news() == []


def test_what_another_process_does_is_found_without_a_notice(world, loop):
    game = world.create(FOUR)
    ada, bo, cy = (loop.follow(game, who) for who in ("Ada", "Bo", "Cy"))
    other = World(world.database_url, migrated=True)
    there = GameClient(other, game.id, game.tokens)
    for who in ("Bo", "Cy"):
        there.ok("POST", "/tokens", json={"player": who})
    there.send("Ada", MOVE)
    other.close()
    game.ok("PUT", "/phases/round-1/submission", json={"player": "Cy", "move": MOVE})
    assert (cy.has_ended, cy.news(), bo.has_ended, ada.news()) == (True, [], False, [])
    loop.wait(subscribers.RECHECK_SECONDS)
    assert (bo.has_ended, ada.news()) == (True, [etag(game, "Ada")])


def test_a_slow_reader_is_owed_only_the_latest_event_and_not_for_ever(world, loop, monkeypatch):
    monkeypatch.setattr(subscribers, "MOST_WRITES", 3)
    game = world.create(FOUR)
    slow, stuck, buffered = (loop.follow(game, PUBLIC) for _ in range(3))
    for stream in (slow, stuck):
        stream.is_read.clear()
    for _ in range(4):
        announce(game)
        loop.settle()
    slow.is_read.set()
    assert slow.news()[1:] == [etag(game, PUBLIC)]
    assert (len(buffered.news()), buffered.has_ended, stuck.has_ended) == (3, True, False)
    loop.wait(30)
    assert stuck.has_ended


def test_streams_outlast_a_database_that_fails(world, loop, monkeypatch):
    def fail(*_):
        raise sa.exc.TimeoutError

    game = world.create(FOUR)
    stream = loop.follow(game, "Ada")
    with monkeypatch.context() as patch:
        patch.setattr(SqlStreamTables, "parts", fail)
        game.send("Ada", MOVE)
        assert stream.news() == []
    loop.wait(1)
    assert stream.news() == [etag(game, "Ada")]


def test_a_close_is_read_once_for_all_its_streams_and_not_at_all_for_none(world, loop, monkeypatch):
    game, unfollowed = world.create(FOUR), world.create(FOUR)
    streams = [loop.follow(game, who) for who in (*game.players, HOST, PUBLIC, PUBLIC)]
    asked, parts = [], SqlStreamTables.parts
    monkeypatch.setattr(SqlStreamTables, "parts", lambda *a: asked.append(len(a[1])) or parts(*a))
    unfollowed.close()
    loop.settle()
    game.close()
    assert [len(stream.news()) for stream in streams] == [1] * 7
    assert asked == [6]


def test_nobody_can_take_more_than_their_allowance_of_streams(new_world, loop, monkeypatch):
    monkeypatch.setattr(rate_limits, "STREAMS", dict.fromkeys(rate_limits.STREAMS, 2))
    game = new_world(rate_limit="on").create(FOUR)
    for who in ("Ada", "Bo", PUBLIC):
        together = [loop.keep_open(game.request("GET", "/stream", who)) for _ in range(3)]
        assert [stream.has_ended for stream in together] == [False, False, True]
        assert "2 streams" in refusal(game.request("GET", "/stream", who), 429, "too_many_streams")
    together[0].task.cancel()
    loop.settle()
    assert not loop.follow(game, PUBLIC).has_ended
    unlimited = new_world().create(FOUR)
    assert not any(loop.follow(unlimited, "Ada").has_ended for _ in range(3))
