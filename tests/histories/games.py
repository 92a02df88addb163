"""One random history of a game: play, rulings and revocations, checked after every step."""

from contextlib import suppress
from copy import copy
from datetime import timedelta
from random import Random

from application.scripts.random_play import random_decision, random_move
from domain.errors import Refusal
from domain.game import timing
from domain.game.recompute import Recompute
from tests.histories import actions, own
from tests.support.in_memory import MemoryGame
from tests.support.live_matches import LIVE_RULES

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]
OPTIONS = {"ben-hur": {"max_rounds": 4}}
OTHER_OPTIONS = {
    "ben-hur": [{"max_rounds": 2}, {"zero_counts": False}, {"edition": "champions"}],
    "bazaar": [{"peek_price": 0}, {"peek_price": 3}],
    "duel": [{"reserve": 10}, {"reserve": 500}],
    "black-and-white": [{"miss_spends": 5}, {"lead_chosen_by": "opponent"}],
    "highs-and-lows": [{"reveal_haunts": True}, {"on_miss": "random"}],
}


def _match_of(game):
    return game.rules.get(game.state.setup.match, game.state.revision.rules_version)


def play_a_phase(game, dice, *, close=True):
    """Few players move in some phases, which makes for ties."""
    state = game.state
    if state.revision.held:
        return game.publish()
    if state.awaits_scores:
        return own.score_at_random(game, dice)
    if opening := state.open_phase:
        match, rate = _match_of(game), dice.choice([0.1, 0.9, 0.9])
        for seat in opening.choices:
            actions.meanwhile(game, dice)
            if (now := game.state.open_phase) is None or now.phase != opening.phase:
                return None
            if seat not in state.absent and dice.random() < rate:
                game.send(seat, random_move(match, now, seat, dice))
        if close:
            game.close(**random_decision(state.runner(game.rules), opening, dice))
            if game.state.awaits_scores and dice.random() < 0.8:
                own.score_at_random(game, dice)
    assert game.state.progress.failure is None
    return None


def random_ruling(game, dice):
    state = game.state
    match, seats = _match_of(game), state.setup.seats
    standing = sorted({each.event.number for each in state.rulings} - state.revoked())
    if match.redefine and state.phases and dice.random() < 0.45:
        return own.random_ruling(game, dice)
    if ruling := actions.random_ruling(game, dice):
        return ruling
    kind = dice.choice(["amend"] * 5 + ["adjust"] * 3 + ["revoke"] * 3 + ["void", "other"])
    phase, seat = dice.choice(state.phases or [None]), dice.choice(seats)
    if kind == "amend" and phase and (opening := state.opening_of(phase)).choices:
        seat = dice.choice(list(opening.choices))
        move = random_move(match, opening, seat, dice) if dice.random() < 0.85 else None
        return {"type": "amend_move", "phase": phase, "player": seat, "move": move}
    if kind == "adjust":
        amounts = {"points": dice.choice([-30, -1, 0, 1, 30]), "garnets": dice.randint(-3, 2)}
        when = {"phase": dice.choice([phase, None]), "recount": dice.random() < 0.1}
        return {"type": "adjust", "player": seat, **amounts, **when}
    if kind == "revoke" and standing:
        return {"type": "revoke", "ruling": dice.choice(standing)}
    if kind == "void" and phase:
        return {"type": "void_phase", "phase": phase}
    open_disputes = [each.dispute for each in state.disputes if not state.answer_to(each.dispute)]
    loser = dice.choice([each for each in seats if each != seat])
    return dice.choice(
        [
            {"type": "let_stand", "answers": open_disputes},
            {
                "type": "override_result",
                "result": {"winners": [seat], "elimination_candidates": [loser]},
            },
            {"type": "change_rules", "options": dice.choice(OTHER_OPTIONS.get(match.id, [{}]))},
        ]
    )


def rule_as_previewed(game, ruling, dice, season=None):
    """Settles at random, and checks that the ruling does what its preview says. None if refused."""
    match, settle = _match_of(game), []
    try:
        shown = game.preview(season, **ruling)
    except Refusal as refusal:
        assert refusal.code != "rules_failed", refusal.__cause__  # noqa: PT017
        return None
    while broken := next((each for each in shown.broken_moves if each.choice is None), None):
        chosen = {"phase": broken.phase, "player": broken.player, "choice": "default"}
        chosen |= {"action": broken.action}
        risky = dice.choice([None, None, "reopen", "replace"]) if len(settle) < 3 else None
        tried = chosen | {"choice": risky}
        if risky == "replace" and broken.phase in game.state.phases:
            opening = game.state.opening_of(broken.phase)
            if broken.action:
                tried["move"] = actions.other_answers(opening, broken.action, dice)
            elif broken.player in opening.choices:
                tried["move"] = random_move(match, opening, broken.player, dice)
        with suppress(Refusal, ValueError):
            shown, chosen = game.preview(season, **ruling, settle=[*settle, tried]), tried
        settle.append(chosen)
        if chosen is not tried:
            marked = (
                b.model_copy(update={"choice": "default"}) if b is broken else b
                for b in shown.broken_moves
            )
            shown = shown.model_copy(update={"broken_moves": list(marked)})
    before = copy(game)
    game.rule(season, **ruling, settle=settle)
    _assert_kept(shown, before, game)
    return shown


def _assert_kept(shown, before, after):
    def promised(change, was):
        assert change is None or change.old == was
        return change.new if change else was

    def deadline(game):
        return game.state.progress.deadline if game.state.open_phase else None

    was, now = before.visible(), after.visible()
    for seat, balance in shown.balances.items():
        assert promised(balance.total, was.now.totals.get(seat)) == now.now.totals.get(seat)
        assert promised(balance.garnets, was.now.garnets[seat]) == now.now.garnets[seat]
    assert promised(shown.result, was.result) == now.result
    assert promised(shown.current_phase, before.phase) == after.phase
    assert promised(shown.deadline, deadline(before)) == deadline(after)
    listed, old = {each.phase for each in shown.phases}, {each.id: each for each in was.phases}
    for phase in now.phases:
        if phase.id not in listed:
            same = old[phase.id]
            assert (phase.moves, phase.points, phase.result) == (
                same.moves,
                same.points,
                same.result,
            )
            assert [a.taken.move for a in phase.actions] == [a.taken.move for a in same.actions]


def substance(phase):
    """Without the order of the moves, or the price that each had."""
    moves = {seat: each.model_dump(exclude={"price"}) for seat, each in phase.moves.items()}
    return phase.opening, moves, phase.decision, phase.scores, phase.outcome


def everything(game):
    state, revision = game.state, game.state.revision
    movers = state.open_phase.choices if state.open_phase else ()
    waiting = {s: e.move for s, e in state.progress.moves.items() if s in movers}
    return {
        "played": [substance(each) for each in revision.played],
        "held": revision.held and substance(revision.held),
        "open": (state.open_phase, waiting),
        "scoring": (state.awaits_scores, state.second_look),
        "result": revision.result,
        "options": revision.options,
    }


def assert_follows_from_its_inputs(game):
    state = game.state
    new = Recompute(state, state.inputs(), state.runner(game.rules), ()).run(0)
    assert [substance(each) for each in new.played] == everything(game)["played"]
    assert (new.current and new.current.phase) == game.phase
    if state.open_phase:
        waiting = {seat: each.move for seat, each in new.waiting.items()}
        assert (new.current, waiting) == everything(game)["open"]


def assert_revoking_gives_back(game, first, dice, *, played_on):
    """Once play has gone on, what must come back is the phases that had been played before."""
    game, state = copy(game), game.state
    made = (each.event for each in state.rulings if each.event.ruling.type != "revoke")
    standing = [each.number for each in made if each.number not in state.revoked()]
    game.revoke(*dice.sample(standing, len(standing)))
    was, now = everything(first), everything(game)
    if played_on:
        assert now["played"][: len(was["played"])] == was["played"]
        return
    assert now == was
    assert not any(game.state.answer_to(each.dispute) for each in game.state.disputes)
    if first.state.due_at and first.state.due_at > game.time:
        assert game.state.due_at == first.state.due_at


def live(seed, match):
    """Answers with the game, after raising `AssertionError` for any broken promise."""
    dice, players = Random(seed), NAMES[: match.players[-1]]
    script = {"match": match.id, "players": players, "options": OPTIONS.get(match.id, {})}
    script |= {"definition": own.random_definition(dice)} if match.redefine else {}
    garnets = {seat: dice.choice([0, 1, 2, 5]) for seat in players}
    setup = {"review": dice.random() < 0.25, "pace": {"phase_seconds": 3600}}
    game = MemoryGame(script, LIVE_RULES, seed=str(seed), garnets=garnets, **setup)
    for _ in range(dice.choice([1, 2, 4, 6, 9])):
        play_a_phase(game, dice)
    play_a_phase(game, dice, close=False)
    with game.editing() as editing:
        editing.dispute("Ada", game.state.phases[0], "Why?", game.stamp("Ada"))
        if game.state.due_at:
            timing.move_deadline(editing, game.phase, timedelta(hours=5), game.stamp())
    first, plays_on, played_on = copy(game), dice.random() < 0.5, False
    for _ in range(6):
        game.wait(minutes=dice.choice([0, 5]))
        if plays_on and game.phase and dice.random() < 0.4:
            play_a_phase(game, dice)
            played_on = True
        elif not rule_as_previewed(game, random_ruling(game, dice), dice):
            continue
        assert_follows_from_its_inputs(game)
        assert_revoking_gives_back(game, first, dice, played_on=played_on)
    game.verify()
    return game
