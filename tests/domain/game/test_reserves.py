"""A player's reserve pays for time beyond a turn's, net of pauses and downtime."""

from dataclasses import replace

import pytest

from domain.errors import Conflict
from domain.game import timing
from domain.log.event import DEALER
from tests.support.in_memory import MemoryGame
from tests.support.live_matches import DUEL_GAME, LIVE_RULES


def duel():
    return MemoryGame(DUEL_GAME, LIVE_RULES)


def turn(game, seconds):
    game.wait(seconds=seconds)
    game.send(*game.state.open_phase.choices, {"Bid": 1})
    timer(game)


def timer(game):
    with game.editing() as editing:
        editing.close_if_due(game.rules, game.stamp())


def reserves(game):
    return game.state.open_phase.reserves


def test_overtime_comes_out_of_the_reserve_until_none_is_left():
    game = duel()
    turn(game, 50)
    turn(game, 29)
    assert reserves(game) == {"Ada": 40, "Bo": 60}
    game.wait(seconds=69)
    timer(game)
    assert game.phase == "turn-3"
    with pytest.raises(Conflict, match="deadline"):
        turn(game, 1)
    timer(game)
    assert game.result.winners == ("Bo",)
    game.verify()


def test_a_pause_and_downtime_cost_nothing():
    game = duel()
    game.wait(seconds=40)
    with game.editing() as editing:
        timing.pause(editing, game.stamp())
        game.wait(hours=1)
        timing.resume(editing, game.stamp())
        game.wait(seconds=5)
        since = game.time
        game.wait(hours=1)
        timing.allow_for_downtime(editing, since, replace(game.stamp(), by=DEALER))
    turn(game, 5)
    assert reserves(game) == {"Ada": 40, "Bo": 60}
    game.verify()


def test_time_spent_is_kept_under_corrections_and_only_a_void_gives_a_turns_back():
    game = duel()
    for seconds in (50, 45):
        turn(game, seconds)
    game.rule(type="amend_move", phase="turn-1", player="Ada", move={"Bid": 9})
    assert reserves(game) == {"Ada": 40, "Bo": 45}
    game.rule(type="change_rules", options={"reserve": 18})
    assert reserves(game) == {"Ada": 0, "Bo": 3}
    game.revoke(2)
    game.rule(type="void_phase", phase="turn-1")
    turn(game, 1)
    timer(game)
    assert reserves(game) == {"Ada": 60, "Bo": 45}
    game.verify()
