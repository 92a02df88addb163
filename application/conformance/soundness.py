"""Checks on a single game: that it ends, adds up, repeats, and survives storage."""

from decimal import Decimal
from xml.etree import ElementTree

from eventsourcing.application import project_aggregate

from application.conformance.bench import Bench, Nonconformance, require
from application.conformance.mutation import damaged
from application.playback import OFFLINE
from application.random_play import random_move
from application.verification import verify
from domain.errors import IllegalMove
from domain.game.game import Game
from domain.game.setup import read_options
from domain.log.archive import Export
from domain.log.event import Event
from domain.log.record import Record
from domain.rules.audience import HOST, SPECTATOR, Viewer
from projections import rows
from projections.replay import scene
from projections.sight import Sight

_DAMAGED_MOVES = 12


def it_ends_with_a_result(bench: Bench) -> None:
    state = bench.game.state
    require(len(set(state.phases)) == len(state.phases), "two phases have the same key")
    result = state.revision.result
    if result is None:
        raise Nonconformance("there is no result")
    for named in (result.winners, result.elimination_candidates, result.tokens_of_life):
        in_order = tuple(seat for seat in bench.setup.seats if seat in named)
        require(named == in_order, f"{named} is not a list of players in seat order")
    require(not set(result.winners) & set(result.elimination_candidates), "a winner is a candidate")


def lines_sum_to_totals(bench: Bench) -> None:
    sums = {
        "points": dict.fromkeys(bench.setup.seats, Decimal(0)),
        "garnets": {seat: Decimal(count) for seat, count in bench.setup.garnets.items()},
    }
    for phase in bench.game.state.revision.played:
        for line in phase.opening.entries + phase.outcome.entries:
            if line.seat is not None and line.amount is not None:
                require(line.rule and line.text, f"a line in {phase.id} has no reason")
                sums[line.kind][line.seat] += line.amount
        require(sums["points"] == phase.outcome.totals, f"the points do not add up in {phase.id}")
        require(sums["garnets"] == phase.outcome.garnets, f"garnets do not add up in {phase.id}")
        require(min(phase.outcome.garnets.values()) >= 0, f"garnets go negative in {phase.id}")


def the_same_moves_give_the_same_game(bench: Bench) -> None:
    """Whatever the order in which they arrive."""
    again = bench.new_game()
    for turn, first in zip(bench.turns, bench.game.state.revision.played, strict=True):
        bench.play(again, turn.phase, dict(reversed(list(turn.moves.items()))), turn.decision)
        second = again.state.revision.played[-1]
        same = (first.opening, first.outcome) == (second.opening, second.outcome)
        require(same, f"{turn.phase} came out differently")


def illegal_moves_are_refused(bench: Bench) -> None:
    """A damaged move is refused with a reason and no event, or it can be resolved."""
    for turn in bench.some_turns(4):
        game = turn.opened.copy()
        for _ in range(_DAMAGED_MOVES):
            seat = bench.dice.choice(list(turn.opening.choices))
            legal = random_move(bench.match, turn.opening, seat, bench.dice)
            version = game.version
            try:
                game.submit(
                    seat,
                    turn.phase,
                    damaged(legal, bench.setup.seats, bench.dice),
                    bench.rules,
                    OFFLINE,
                )
            except IllegalMove as refusal:
                require(refusal.detail and game.version == version, "a refusal left a trace")
        bench.play(game, turn.phase, {}, turn.decision)


def rebuilt_views_equal_live_ones(bench: Bench) -> None:
    stored = [Record.model_validate_json(record.model_dump_json()) for record in _records(bench)]
    loaded: Game | None = project_aggregate(None, [record.event("bench") for record in stored])
    same = loaded and list(rows.all_rows(loaded.state)) == list(rows.all_rows(bench.game.state))
    require(same, "the views differ once the log has been stored and read")


def its_log_verifies(bench: Bench) -> None:
    export = Export(id="bench", head=bench.game.head, events=_records(bench))
    verify(Export.model_validate_json(export.model_dump_json()), bench.rules)


def its_pages_and_pictures_render(bench: Bench) -> None:
    match, options = bench.match, read_options(bench.match, bench.setup.options)
    if match.rules_text:
        require(match.designer in match.rules_text(options), "the rules do not credit the designer")
    for turn in bench.some_turns(2) if match.picture else ():
        for game in (turn.opened, bench.game):
            for viewer in (HOST, SPECTATOR, Viewer(bench.setup.seats[0])):
                seen = scene(Sight(bench.setup, game.state.revision, viewer), turn.phase, options)
                root = ElementTree.fromstring(match.picture(seen) if match.picture else "")
                require(root.tag.endswith("svg"), "the picture is not an SVG document")


def _records(bench: Bench) -> list[Record]:
    return [Record.of(event) for event in bench.game.pending_events if isinstance(event, Event)]
