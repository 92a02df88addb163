"""A game is a function of its facts and the rulings that stand."""

from copy import copy
from datetime import timedelta
from itertools import permutations

import pytest

from domain.errors import Conflict
from domain.game import timing
from tests.histories.games import everything
from tests.support.in_memory import MemoryGame
from tests.support.sample_games import FOUR, MOVE
from tests.support.seasons import FIVE, PYRAMID

CLIMB = {"match": "human-pyramid", "players": FIVE}
OTHER = {"stab": "Cy", "heal": "Di", "mourn": "Bo"}


def amending(phase, player, move):
    return {"type": "amend_move", "phase": phase, "player": player, "move": move}


def predicted_ben_hur():
    game = MemoryGame({"match": "ben-hur", "players": list("ABCDE"), "options": {"max_rounds": 5}})
    game.play({}, {seat: {"third": ["air", "earth", "water"]} for seat in "AB"})
    while game.phase:
        game.close()
    return game


A_SAID = amending("prediction", "A", {"third": ["fire", "earth", "water"]})
B_SAID = amending("prediction", "B", {"third": ["water", "earth", "air"]})


@pytest.mark.parametrize("order", list(permutations([1, 2])))
def test_revoking_in_any_order_gives_back_the_hands_and_the_winner(order):
    game = predicted_ben_hur()
    first = copy(game)
    game.rule_with_defaults(**A_SAID)
    game.rule_with_defaults(**B_SAID)
    assert game.state.revision.draws != first.state.revision.draws
    game.revoke(*order)
    assert game.result.winners == ("A",)
    assert everything(game) == everything(first)
    assert game.verify().checked


def test_revoking_one_ruling_leaves_the_game_that_the_other_alone_gives():
    both, alone = predicted_ben_hur(), predicted_ben_hur()
    both.rule_with_defaults(**A_SAID)
    both.rule_with_defaults(**B_SAID)
    both.revoke(1)
    alone.rule_with_defaults(**B_SAID)
    assert everything(both) == everything(alone)


def blocked_pyramid():
    game = MemoryGame(CLIMB, garnets={"Ada": 1})
    game.play({"Ada": {"box": 8}}, {"Ada": {"box": 30, "blocks": [0]}, "Bo": {"box": 8}})
    return game


def test_a_settlement_ends_with_its_cause():
    game = blocked_pyramid()
    game.rule(type="adjust", player="Ada", phase="round-1", garnets=1)
    game.rule(**amending("round-1", "Ada", {"box": 8, "blocks": [0]}))
    game.revoke(1)
    assert game.totals["Ada"] == 8
    game.revoke(2)
    assert game.totals["Ada"] == 38


@pytest.mark.parametrize("choice", ["default", "replace", "reopen"])
def test_a_move_that_is_legal_again_comes_back_and_is_asked_about_if_it_breaks_again(choice):
    game, fine = (
        blocked_pyramid(),
        {"type": "adjust", "player": "Ada", "phase": "round-1", "garnets": -1},
    )
    settlement = {"phase": "round-2", "player": "Ada", "choice": choice}
    game.rule(**fine, settle=[settlement | ({"move": {"box": 5}} if choice == "replace" else {})])
    if choice == "reopen":
        game.play({"Ada": {"box": 5}})
    assert game.totals["Ada"] == (8 if choice == "default" else 13)
    game.rule(type="adjust", player="Ada", phase="round-1", garnets=1)
    assert game.totals["Ada"] == 38
    with pytest.raises(Conflict, match="Ada's in round-2"):
        game.rule(**fine)


def test_a_move_that_a_void_makes_legal_again_is_carried_forward():
    game = MemoryGame(FOUR)
    game.play({}, {"Ada": MOVE})
    game.rule_with_defaults(**amending("round-1", "Ada", MOVE))
    game.rule(type="void_phase", phase="round-1")
    game.close()
    assert (game.view("Ada").submission.move, game.view("Ada").set_aside) == (MOVE, None)


def test_a_move_set_aside_is_still_no_miss_when_its_phase_comes_again():
    game = MemoryGame(FOUR)
    game.play({}, {}, {"Ada": MOVE})
    game.rule_with_defaults(**amending("round-2", "Ada", MOVE))
    game.rule(type="void_phase", phase="round-1")
    game.play({}, {})
    assert game.view("Ada").set_aside == "You cannot stab Bo two rounds running."


def extended():
    game = MemoryGame(FOUR)
    game.play({})
    with game.editing() as editing:
        timing.move_deadline(editing, "round-2", timedelta(days=3), game.stamp())
    return game, game.state.due_at


@pytest.mark.parametrize(
    "ruling",
    [
        {"type": "void_phase", "phase": "round-2"},
        {"type": "void_phase", "phase": "round-1"},
        {"type": "override_result", "result": {"winners": [], "elimination_candidates": []}},
    ],
)
def test_a_deadline_that_is_still_ahead_comes_back_as_the_preview_says(ruling):
    game, deadline = extended()
    taken = game.preview(**ruling).deadline
    game.rule(**ruling)
    assert (taken.old, taken.new) == (deadline, game.state.due_at)
    game.wait(hours=1)
    given = game.preview(type="revoke", ruling=1).deadline
    game.revoke(1)
    assert (given.new, given.source, game.state.due_at) == (deadline, "restored", deadline)


def test_a_deadline_that_has_passed_gives_way_to_the_full_time():
    game, _ = extended()
    game.rule(type="override_result", result={"winners": [], "elimination_candidates": []})
    game.wait(days=5)
    game.revoke(1)
    assert game.state.due_at == game.time + timedelta(days=1)


def test_a_paused_clock_comes_back_with_the_time_that_it_had_left():
    game, _ = extended()
    with game.editing() as editing:
        timing.pause(editing, game.stamp())
    game.rule(type="void_phase", phase="round-2")
    game.wait(days=9)
    game.revoke(1)
    assert game.state.progress.deadline - game.state.paused_at == timedelta(days=4)


def test_voiding_the_open_phase_while_paused_gives_it_just_its_full_time():
    game = MemoryGame(FOUR, pace={"phase_seconds": 600})
    with game.editing() as editing:
        timing.pause(editing, game.stamp())
    game.wait(days=1)
    game.rule(type="void_phase", phase="round-1")
    assert game.state.progress.deadline - game.state.paused_at == timedelta(seconds=600)


def test_time_passing_does_not_make_a_preview_stale_but_moving_the_deadline_does():
    game, _ = extended()
    digest = game.preview(type="void_phase", phase="round-2").digest
    game.wait(minutes=5)
    assert game.preview(type="void_phase", phase="round-2").digest == digest
    with game.editing() as editing:
        timing.move_deadline(editing, "round-2", timedelta(hours=1), game.stamp())
    assert game.preview(type="void_phase", phase="round-2").digest != digest


def test_a_miss_is_still_a_miss_after_a_correction_that_changed_the_turns_is_revoked():
    game = MemoryGame({"match": "black-and-white", "players": ["A", "B"]})
    chooser = next(iter(game.state.open_phase.choices))
    game.play({chooser: {"leader": "A"}}, {}, {"B": {"spend": 1}})
    first = copy(game)
    game.rule_with_defaults(**amending("lead", chooser, {"leader": "B"}))
    assert game.preview(type="revoke", ruling=1).broken_moves == []
    game.revoke(1)
    assert everything(game) == everything(first)
    assert game.state.moves_in("round-1-first") == {}


def test_a_dispute_is_open_again_while_its_answer_is_revoked():
    game = MemoryGame(FOUR)
    with game.editing() as editing:
        dispute = editing.dispute("Bo", "round-1", "Why?", game.stamp("Bo")).dispute
    game.rule(type="let_stand", answers=[dispute])
    assert game.preview(type="revoke", ruling=1).reopened_disputes == [dispute]
    game.revoke(1)
    assert game.state.answer_to(dispute) is None
    game.revoke(2)
    assert game.state.answer_to(dispute).event.number == 1


def test_revoking_restores_a_gift_that_a_new_tiebreak_had_set_aside():
    game = MemoryGame(CLIMB, phases=PYRAMID)
    first = game.report()
    game.rule(type="adjust", player="Bo", points=16, phase="round-4")
    game.close(winner="Bo")
    assert game.view("Ada").set_aside == "Ada has no move to make in gifts."
    game.revoke(1)
    assert game.report() == first


def test_revoking_a_void_restores_the_later_phases_that_were_played_again():
    game = MemoryGame(FOUR)
    game.play({"Ada": MOVE}, {"Ada": OTHER})
    first = game.report()
    game.rule(type="void_phase", phase="round-1")
    game.play({"Ada": OTHER}, {})
    assert game.report() != first
    game.revoke(1)
    assert game.report() == first


def test_moves_from_a_replay_that_was_revoked_are_not_carried_into_the_next():
    game = MemoryGame(FOUR)
    game.play({}, {"Ada": MOVE})
    game.rule(type="void_phase", phase="round-1")
    game.play({}, {"Ada": OTHER})
    game.revoke(1)
    game.rule(type="void_phase", phase="round-1")
    game.close()
    assert game.view("Ada").submission.move == MOVE


def test_a_quiet_adjustment_stays_hidden_through_a_later_public_ruling():
    game = MemoryGame(FOUR, review=True, phases=[{"phase": "round-1"}])
    game.close()
    game.rule(type="adjust", player="Ada", points=7, phase="round-2")
    game.rule(type="adjust", player="Bo", points=1, phase="round-1")
    assert (game.visible("Ada").now.totals, game.totals["Ada"]) == ({"Ada": 0}, 7)


def test_an_adjustment_made_under_an_override_goes_on_with_play_when_that_is_revoked():
    game = MemoryGame(FOUR, phases=[{"phase": "round-1"}])
    first = game.report().phases
    game.rule(type="override_result", result={"winners": [], "elimination_candidates": []})
    game.rule(type="adjust", player="Ada", points=5)
    game.revoke(1)
    assert (game.report().phases, game.totals["Ada"]) == (first, 5)


def test_an_extension_comes_back_though_the_phase_was_opened_again_meanwhile():
    game, deadline = extended()
    game.rule(type="void_phase", phase="round-1")
    game.close()
    assert game.state.due_at < deadline
    assert game.preview(type="revoke", ruling=1).deadline.new == deadline
    game.revoke(1)
    assert (game.phase, game.state.due_at) == ("round-2", deadline)


def test_a_clock_comes_back_though_a_move_in_its_phase_is_reopened_on_the_way():
    game = MemoryGame(
        {"match": "black-and-white", "players": ["A", "B"]}, pace={"phase_seconds": 60}
    )
    chooser = next(iter(game.state.open_phase.choices))
    game.play({chooser: {"leader": "A"}})
    game.send("A", {"spend": 1})
    with game.editing() as editing:
        timing.move_deadline(editing, game.phase, timedelta(hours=5), game.stamp())
    deadline = game.state.due_at
    game.rule(type="void_phase", phase="round-1-first")
    game.rule(**amending("lead", chooser, {"leader": "B"}))
    settle = [{"phase": "round-1-first", "player": "A", "choice": "reopen"}]
    game.rule(type="revoke", ruling=1, settle=settle)
    assert game.state.due_at == deadline
