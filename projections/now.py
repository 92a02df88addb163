"""Builds each viewer's view of a game as it stands."""

from typing import Any

from domain.game.events import DisputeRaised
from domain.game.phases import Entered
from domain.game.state import GameState
from domain.model import Seat
from domain.rules.audience import HOST, SPECTATOR, Viewer
from projections import views
from projections.sight import Sight
from projections.values import EntryView


def public_view(state: GameState) -> views.PublicView:
    return views.PublicView(**_shared(state, SPECTATOR))


def player_standing(state: GameState, seat: Seat) -> views.PlayerStanding:
    return views.PlayerStanding(
        **_shared(state, Viewer(seat)),
        player=seat,
        choices=state.open_phase.choices.get(seat) if state.open_phase else None,
        disputes=[_dispute(state, each) for each in state.disputes if each.seat == seat],
    )


def player_moves(state: GameState, seat: Seat) -> views.PlayerMoves:
    entered = state.sitting.moves.get(seat)
    return views.PlayerMoves(
        submission=_submission(entered),
        set_aside=entered.set_aside if entered else None,
        locked=seat in state.sitting.locked,
    )


def host_standing(state: GameState) -> views.HostStanding:
    revoked = state.revoked()
    return views.HostStanding(
        **_shared(state, HOST),
        decision=state.open_phase.decision if state.open_phase else None,
        held=state.revision.held is not None,
        failure=state.sitting.failure,
        disputes=[_dispute(state, each) for each in state.disputes],
        rulings=[
            views.RulingView(
                number=each.event.number,
                revision=each.revision,
                at=each.event.timestamp,
                author=each.event.by.name,
                ruling=each.event.ruling,
                reason=each.event.reason,
                notice=each.event.notice,
                answers=each.event.answers,
                typed=each.event.typed,
                quiet=each.event.quiet,
                revoked=each.event.number in revoked,
            )
            for each in state.rulings
        ],
    )


def host_moves(state: GameState) -> views.HostMoves:
    held, sitting = state.revision.held, state.sitting
    moves = held.moves if held else sitting.moves
    sent = {seat: each for seat in state.setup.seats if (each := _submission(moves.get(seat)))}
    movers = state.open_phase.choices if state.open_phase else {}
    return views.HostMoves(
        submissions=sent,
        waiting_for=[seat for seat in movers if seat not in sent],
        locked=[seat for seat in movers if seat in sitting.locked],
    )


def _shared(state: GameState, viewer: Viewer) -> dict[str, Any]:
    setup, revision = state.setup, state.revision
    sight = Sight(setup, revision, viewer)
    return {
        "id": state.id,
        "match": setup.match,
        "title": setup.title,
        "season": setup.season,
        "players": setup.seats,
        "aliases": setup.aliases,
        "options": revision.options,
        "rules_version": revision.rules_version,
        "pace": setup.pace,
        "review": setup.review,
        "status": state.status,
        "revision": revision.number,
        "phase": _phase(state, sight),
        "phases": state.phases,
        "totals": sight.now.totals,
        "garnets": sight.now.garnets,
        "facts": sight.now.facts,
        "result": sight.result,
        "notices": _notices(state),
        "seed_commitment": state.seed_commitment,
        "seed_chosen_by_host": state.seed_chosen_by_host,
        "draws_pinned_by_host": any(draw.source == "host" for draw in state.draws.values()),
        "seed": state.seed if state.final and state.final.reveal else None,
    }


def _phase(state: GameState, sight: Sight) -> views.PhaseNow | None:
    opening, sitting = state.revision.current, state.sitting
    if opening is None:
        return None
    paused_at = None if sitting.closed else state.paused_at
    left = sitting.deadline - paused_at if paused_at and sitting.deadline else None
    return views.PhaseNow(
        id=opening.phase,
        status="closed" if sitting.closed else "paused" if paused_at else "open",
        deadline=None if paused_at else sitting.deadline,
        seconds_left=None if left is None else int(left.total_seconds()),
        move=opening.move,
        on_miss=opening.on_miss,
        waits_for_host=opening.waits_for_host,
        entries=[EntryView.of(entry) for entry in sight.phases[-1].entries],
    )


def _notices(state: GameState) -> list[views.Notice]:
    return [
        views.Notice(
            revision=each.revision,
            at=each.event.timestamp,
            notice=each.event.notice,
            commitment=each.event.chain,
            changes=f"/v1/games/{state.id}/changes?from={each.revision - 1}&to={each.revision}",
        )
        for each in state.rulings
        if not each.event.quiet
    ]


def _dispute(state: GameState, raised: DisputeRaised) -> views.DisputeView:
    answer = state.answer_to(raised.dispute)
    return views.DisputeView(
        id=raised.dispute,
        player=raised.seat,
        phase=raised.phase,
        text=raised.text,
        at=raised.timestamp,
        answered_in=answer.revision if answer else None,
        answer=answer.event.notice if answer else None,
    )


def _submission(entered: Entered | None) -> views.Submission | None:
    if entered is None or entered.move is None:
        return None
    return views.Submission(move=entered.move, receipt=entered.receipt, at=entered.at)
