"""Builds each viewer's view of a game as it stands."""

from typing import Any

from domain.game.events import DisputeRaised
from domain.game.phases import NEVER_ASKED, Entered
from domain.game.state import GameState
from domain.model import Json, Seat
from domain.rules.audience import HOST, SPECTATOR, Viewer
from domain.rules.match import public_options
from projections import remarks
from projections.game import views
from projections.game.actions import OfferView, actions
from projections.game.pictures import pictures
from projections.game.reserves import reserves
from projections.game.values import EntryView
from projections.game.visible import VisibleGame, visible_game


def public_view(state: GameState) -> views.PublicView:
    return views.PublicView(**_shared(state, SPECTATOR))


def player_overview(state: GameState, seat: Seat) -> views.PlayerOverview:
    return views.PlayerOverview(
        **_shared(state, Viewer(seat)),
        player=seat,
        choices=_choices(state).get(seat),
        offers=_offers(state, seat),
        disputes=disputes(state, Viewer(seat)),
        questions=remarks.questions(state.remarks, Viewer(seat)),
    )


def player_moves(state: GameState, seat: Seat) -> views.PlayerMoves:
    if seat in state.absent:
        return views.PlayerMoves(submission=None, set_aside=None, locked=False)
    entered = state.progress.moves.get(seat)
    submission = _submission(entered)
    why = entered.set_aside if entered and entered.set_aside != NEVER_ASKED else None
    if not entered and seat in state.progress.withdrawn and seat in _choices(state):
        why = "The host's ruling took it back."
    return views.PlayerMoves(
        submission=submission,
        set_aside=why,
        locked=seat in state.progress.locked,
        outdated=bool(submission and state.open_phase and seat in state.progress.outdated),
    )


def host_overview(state: GameState) -> views.HostOverview:
    revoked = state.revoked()
    return views.HostOverview(
        **_shared(state, HOST),
        decision=state.open_phase.decision if state.open_phase else None,
        planned_decision=state.progress.planned if state.open_phase else {},
        offers={seat: each for seat in state.setup.seats if (each := _offers(state, seat))},
        held=state.revision.held is not None,
        awaits_scores=state.awaits_scores,
        second_look=state.second_look,
        failure=state.progress.failure,
        disputes=disputes(state, HOST),
        questions=remarks.questions(state.remarks, HOST),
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
                reply=remarks.reply_to(state.remarks, each.event.number, HOST),
            )
            for each in state.rulings
        ],
    )


def host_moves(state: GameState) -> views.HostMoves:
    held, progress = state.revision.held, state.progress
    moves = held.moves if held else progress.moves
    seats = (seat for seat in state.setup.seats if held or seat not in state.absent)
    sent = {seat: each for seat in seats if (each := moves.get(seat)) and each.move is not None}
    movers, opening = _choices(state), state.open_phase
    may_lock = state.setup.seats if opening and opening.everyone_locks_in else movers
    shown = {
        "submissions": sent,
        "set_aside": [seat for seat, each in moves.items() if each.move is None],
        "waiting_for": [seat for seat in movers if seat not in sent],
        "locked": [seat for seat in may_lock if seat in progress.locked],
    }
    # This is made again for every move, and one call costs less than one for each seat.
    return views.HostMoves.model_validate(shown, from_attributes=True)


def _choices(state: GameState) -> dict[Seat, Json]:
    """Of those who can move now."""
    offered = state.open_phase.choices if state.open_phase else {}
    return {seat: each for seat, each in offered.items() if seat not in state.absent}


def _offers(state: GameState, seat: Seat) -> list[OfferView]:
    opening = None if seat in state.absent else state.open_phase
    return [OfferView.of(each) for each in opening.offers.get(seat, ())] if opening else []


def _shared(state: GameState, viewer: Viewer) -> dict[str, Any]:
    setup, revision = state.setup, state.revision
    visible = visible_game(setup, revision, viewer)
    return {
        "id": state.id,
        "match": setup.match,
        "title": setup.title,
        "season": setup.season,
        "players": setup.seats,
        "absent": [seat for seat in setup.seats if seat in state.absent],
        "aliases": setup.aliases,
        "names": setup.names,
        "archived": state.archived,
        "options": public_options(revision.options),
        "rules_version": revision.rules_version,
        "pace": setup.pace,
        "review": setup.review,
        "status": state.status,
        "revision": revision.number,
        "phase": phase_now(state, visible),
        "phases": state.phases,
        "totals": visible.now.totals,
        "garnets": visible.now.garnets,
        "facts": visible.now.facts,
        "result": visible.result,
        "notices": _notices(state, viewer),
        "announcements": remarks.announcements(state.remarks, viewer),
        "pictures": pictures(state, viewer),
        **({} if viewer == SPECTATOR else {"actions": actions(visible, state.replies)}),
        "seed_commitment": state.seed_commitment,
        "seed_chosen_by_host": state.seed_chosen_by_host,
        "draws_pinned_by_host": any(draw.source == "host" for draw in state.draws.values()),
        "seed": state.seed if state.final and state.final.reveal else None,
    }


def phase_now(state: GameState, visible: VisibleGame) -> views.PhaseNow | None:
    opening, progress = state.revision.current, state.progress
    if opening is None:
        return None
    paused_at = None if progress.closed else state.paused_at
    left = progress.deadline - paused_at if paused_at and progress.deadline else None
    return views.PhaseNow(
        id=opening.phase,
        status="closed" if progress.closed else "paused" if paused_at else "open",
        deadline=None if paused_at else progress.deadline,
        seconds_left=None if left is None else max(int(left.total_seconds()), 0),
        move=opening.move_of(visible.viewer.seat),
        fixed_deadline=progress.deadline if paused_at and state.deadline_is_fixed else None,
        daily_time_skipped=state.daily_time_skipped,
        on_miss=opening.on_miss_of(visible.viewer.seat),
        everyone_locks_in=opening.everyone_locks_in,
        reserves=reserves(state, visible.viewer),
        waits_for_host=opening.waits_for_host,
        entries=[EntryView.of(entry) for entry in visible.phases[-1].entries],
    )


def _notices(state: GameState, viewer: Viewer) -> list[views.Notice]:
    played = {each.number: each.issued_played for each in (*state.earlier, state.revision)}
    return [
        views.Notice(
            revision=each.revision,
            at=each.event.timestamp,
            notice=each.event.notice,
            commitment=each.event.chain,
            changes=f"/v1/games/{state.id}/changes?from={each.revision - 1}&to={each.revision}",
            phases_played=played[each.revision],
            reply=remarks.reply_to(state.remarks, each.event.number, viewer),
        )
        for each in state.rulings
        if not each.event.quiet
    ]


def disputes(state: GameState, viewer: Viewer) -> list[views.DisputeView]:
    return [_dispute(state, each) for each in state.disputes if viewer.reached("own", each.seat)]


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
        reply=remarks.reply_to(state.remarks, answer.event.number, HOST) if answer else None,
        stands=answer is not None and answer.event.recomputed is None,
        by_host=raised.by.role == "host",
    )


def _submission(entered: Entered | None) -> views.Submission | None:
    if entered is None or entered.move is None:
        return None
    return views.Submission(
        move=entered.move, receipt=entered.receipt, at=entered.at, by_host=entered.by_host
    )
