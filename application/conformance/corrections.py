"""Checks that correcting a move gives the game in which that move had been played."""

from application.conformance.bench import Bench, Turn, require
from application.playback import OFFLINE
from application.random_play import random_move
from domain.game.game import Game
from domain.game.rulings import AmendMove, Revoke, Settlement
from projections.report import Report, report
from projections.sight import Chronicle

_MOST_REPLACED = 6


def a_correction_equals_playing_it_right(bench: Bench) -> None:
    for turn in bench.some_turns(1):
        corrected, ruling = _corrected(bench, turn)
        moves = {each.phase: dict(each.moves) for each in bench.turns}
        decisions = {each.phase: each.decision for each in bench.turns}
        for phase, player, move in [
            (ruling.phase, ruling.player, ruling.move),
            *((each.phase, each.player, each.move) for each in ruling.settle),
        ]:
            moves[phase].pop(player, None)
            moves[phase] |= {} if move is None else {player: move}
        fresh = bench.new_game(corrected.state.draws)
        for played in corrected.state.revision.played:
            bench.play(fresh, played.id, moves[played.id], decisions[played.id])
        require(_report(corrected) == _report(fresh), f"amending {turn.phase} gave another game")
        corrected.rule(Revoke(type="revoke", ruling=1), bench.rules, OFFLINE)
        require(_report(corrected) == _report(bench.game), "revoking did not restore the game")


def _corrected(bench: Bench, turn: Turn) -> tuple[Game, AmendMove]:
    """Amends a move, and replaces those that this breaks. If they go on and on, it reopens."""
    player = bench.dice.choice(list(turn.opening.choices))
    move = random_move(bench.match, turn.opening, player, bench.dice)
    ruling = AmendMove(type="amend_move", phase=turn.phase, player=player, move=move)
    while True:
        game = bench.game.copy()
        broken = game.rule(ruling, bench.rules, OFFLINE).broken
        first = next((each for each in broken if each.choice is None), None)
        if first is None:
            return game, ruling
        revision = game.state.revision
        openings = [*(each.opening for each in revision.played), *filter(None, [revision.current])]
        opening = next(each for each in openings if each.phase == first.phase)
        settlement = Settlement(phase=first.phase, player=first.player, choice="default")
        if len(ruling.settle) >= _MOST_REPLACED:
            settlement = settlement.model_copy(update={"choice": "reopen"})
        elif first.player in opening.choices:
            move = random_move(bench.match, opening, first.player, bench.dice)
            settlement = settlement.model_copy(update={"choice": "replace", "move": move})
        ruling = ruling.model_copy(update={"settle": (*ruling.settle, settlement)})


def _report(game: Game) -> Report:
    return report(Chronicle(setup=game.state.setup, revision=game.state.revision))
