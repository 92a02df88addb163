"""Discord is answered whatever holds the database. No test depends on how long anything takes."""

from contextlib import contextmanager
from threading import Event, Thread, current_thread

import pytest
import sqlalchemy as sa

from api.discord import deferring
from tests.support.discord import SETTINGS, TYPED
from tests.support.discord_presses import APPLICATION, seated
from tests.support.sample_games import FOUR, MOVE

pytestmark = pytest.mark.slow

EVERY_USE = ("connect", "atomic", "rows")


@contextmanager
def stalled(world, owner, *names):
    """Interactions are deferred, and wait in those methods. Gives a way to wait until one does."""
    waits, reached, ended = world.dealer.messages.deferring, Event(), Event()

    def stalling(method):
        def call(*given):
            if current_thread().name == "interaction":
                reached.set()
                ended.wait(60)
            return method(*given)

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(waits, "seconds", 0)
        for name in names:
            patch.setattr(owner, name, stalling(getattr(owner, name)))
        try:
            yield lambda: reached.wait(60)
        finally:
            ended.set()
    waits.finish()


def edited(discord, user):
    """What the last edit made of the user's deferred reply."""
    edit = discord.requests["@original"][-1]
    assert edit.method == "PATCH"
    assert f"/webhooks/{APPLICATION}/{user.last['token']}/messages/" in edit.path
    return user.see(edit.json)


def await_edit(discord):
    arrived = Event()
    discord.usually = lambda _: (arrived.set(), 200)[-1]
    return lambda: arrived.wait(60)


@pytest.mark.databases("sqlite", "postgresql")
def test_under_a_held_lock_reads_are_answered_and_a_move_is_deferred_until_stored(
    world, discord, game, presser
):
    held, free, waits = Event(), Event(), world.dealer.messages.deferring

    def hold():
        with world.dealer.database.atomic(game.id):
            held.set()
            free.wait(60)

    (holder := Thread(target=hold)).start()
    held.wait(60)
    try:
        waits.seconds = 0
        assert presser.command("submit", move=TYPED) is None
        sent, waits.seconds = presser.last, 60
        assert presser.replies[-1] == {"type": 5, "data": {"flags": 64}}
        assert "Page 1" in presser.command("rules")
        presser.open_move()
        presser.pick("Stab", "Bo")
        assert "___" in presser.press("Type it")
        assert not discord.requests["@original"]
    finally:
        free.set()
        holder.join()
    waits.finish()
    presser.last = sent
    assert game.view("Ada")["submission"]["receipt"] in edited(discord, presser)

    with stalled(world, world.dealer.database, "atomic"):
        presser.send(sent)
    assert len(discord.requests["@original"]) == 1


def test_a_deferred_box_waits_behind_a_button_that_needs_no_database(world, discord, presser):
    presser.command("submit", move=TYPED)
    presser.press("Your move")
    world.dealer.messages.discord.sleep = lambda _: None
    discord.replies["@original"].append((404, {"code": 10015, "message": "Unknown Webhook"}))
    with stalled(world, world.dealer.database, *EVERY_USE):
        presser.press("Type it")
        assert presser.replies[-1] == {"type": 6}
    edited(discord, presser)
    with stalled(world, world.dealer.database, *EVERY_USE):
        assert presser.press("Open the box") == TYPED
    assert "Receipt" in presser.type(TYPED)


def test_the_requests_own_thread_never_uses_the_database(new_world):
    world = new_world(rate_limit="on", **SETTINGS)
    user, threads = seated(world, world.create(FOUR), "Ada"), set()
    with pytest.MonkeyPatch.context() as patch:
        for name in EVERY_USE:
            use = getattr(world.dealer.database, name)

            def noted(*given, use=use):
                threads.add(current_thread().name)
                return use(*given)

            patch.setattr(world.dealer.database, name, noted)
        assert "Receipt" in user.command("submit", move=TYPED)
    assert threads == {"interaction"}


def test_a_move_that_waited_past_the_deadline_is_refused_and_its_time_is_kept(world, discord):
    game = world.create(FOUR, phase_seconds=100)
    ada = seated(world, game, "Ada")
    world.clock.advance(99)
    with stalled(world, world.dealer.database, "atomic") as reached:
        ada.command("submit", move=TYPED)
        reached()
        world.tick(5)
    assert "reached Dealer in time" in edited(discord, ada)
    assert (game.phase, game.view()["submissions"]) == ("round-2", {})
    [attempt] = world.dealer.attempts.of(game.id, "round-1", "Ada")
    assert (attempt.sent, f"{attempt.at:%M:%S}") == (TYPED, "01:39")


@pytest.mark.parametrize("meanwhile", ["ruling", "Another move"])
def test_a_move_that_was_overtaken_while_it_waited_is_not_stored(
    world, discord, game, presser, meanwhile
):
    with stalled(world, world.dealer.database, "atomic") as reached:
        presser.command("submit", move="stab Cy, heal Bo, mourn Di")
        reached()
        if meanwhile == "ruling":
            game.rule(type="void_phase", phase="round-1")
        game.send("Ada", MOVE)
    assert meanwhile in edited(discord, presser)
    assert game.view("Ada")["submission"]["move"]["stab"] == "Bo"


def test_a_submit_that_could_not_even_read_the_game_is_not_put_in_the_next_phase(
    world, discord, game, presser
):
    with stalled(world, world.dealer.database, *EVERY_USE):
        presser.command("submit", move=TYPED)
        world.clock.advance(10)
        game.close()
    assert "still your move for Round 2?" in edited(discord, presser)
    assert game.view()["submissions"] == {}


def test_work_that_is_given_up_never_happens(world, discord, game, presser):
    world.dealer.messages.deferring.patience, arrived = 0, await_edit(discord)
    with stalled(world, world.dealer.database, *EVERY_USE):
        presser.command("submit", move=TYPED)
        arrived()
    assert "Nothing was changed" in edited(discord, presser)
    assert (len(discord.requests["@original"]), game.view()["submissions"]) == (1, {})


def test_a_write_that_hangs_is_called_unconfirmed_until_it_ends(
    world, discord, presser, monkeypatch
):
    arrived = await_edit(discord)
    with stalled(world, world.dealer.submissions, "submit") as reached:
        monkeypatch.setattr(deferring.Job, "seconds_left", 0)
        give_up = deferring.Job.give_up
        monkeypatch.setattr(deferring.Job, "give_up", lambda job: (reached(), give_up(job)))
        presser.command("submit", move=TYPED)
        arrived()
        assert "may or may not" in edited(discord, presser)
    assert "Receipt" in edited(discord, presser)


@pytest.mark.parametrize("cause", ["no database", "too much work"])
def test_what_cannot_be_done_now_keeps_what_was_entered(world, presser, cause):
    def fail(*_):
        raise sa.exc.TimeoutError

    presser.open_move()
    presser.pick("Stab", "Bo")
    presser.press("Type it")
    menus = presser.shown
    with pytest.MonkeyPatch.context() as patch:
        if cause == "no database":
            patch.setattr(world.dealer.database, "connect", fail)
        else:
            patch.setattr(deferring, "_MOST_THREADS", 0)
        assert "Nothing was changed" in presser.type(TYPED)
        draft = presser.shown
        presser.press("Send move", menus)
        assert presser.menus["Stab"] == ["Bo"]
    assert "Receipt" in presser.press("Send this", draft)
