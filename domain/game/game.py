"""The Game aggregate: each command checks how things stand, asks the rules, and records."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import Self

from domain import limits
from domain.errors import Conflict, Invalid, Refusal
from domain.game import events, evolution, guards, steps
from domain.game.correction import Correction, work_out
from domain.game.edited_rules import check_unedited
from domain.game.phases import Adjustment, Entered, Opening, PlayedPhase
from domain.game.rulings import Ruling, TypedMove
from domain.game.setup import Setup
from domain.game.state import GameState
from domain.log.aggregate import ChainedAggregate
from domain.log.event import DEALER, Event, Stamp
from domain.model import Json, PhaseId, Seat
from domain.names import check_seated
from domain.prose import counted
from domain.remarks.conversation import Conversation
from domain.rules.match import Catalogue

TRANSFER = "transfer"

Pins = Mapping[str, str]
"""Draws that the host fixes for the phase about to open, by name."""


class Game(ChainedAggregate):
    TOPIC = "game"

    def __init__(self) -> None:
        super().__init__()
        self.state: GameState
        self.fault: Refusal | None = None
        """Why the rules last failed in this process, for the operator's log."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.fault = None
        return twin

    def evolve(self, event: Event) -> None:
        if isinstance(event, events.GameCreated):
            self.state = evolution.initial(event)
        else:
            self.state = evolution.evolve(event, self.state)

    @classmethod
    def create(
        cls,
        game_id: str,
        setup: Setup,
        seed: str,
        rules: Catalogue,
        stamp: Stamp,
        *,
        seed_chosen_by_host: bool,
        pins: Pins | None = None,
    ) -> Self:
        fields = {"setup": setup, "seed": seed, "seed_chosen_by_host": seed_chosen_by_host}
        game = cls.begin(events.GameCreated, game_id, stamp, **fields)
        if opening := steps.opening_after(game.state, (), rules, pins):
            game._open(opening, {}, stamp)
        return game

    def check(
        self, seat: Seat, phase: PhaseId, move: object, rules: Catalogue, at: datetime
    ) -> Entered:
        check_seated([seat], self.state.setup.seats)
        guards.is_present(self.state, seat)
        opening = guards.in_time(self.state, phase, at, seat)
        return self.state.runner(rules).accept(opening, seat, move)

    def submit(
        self,
        seat: Seat,
        phase: PhaseId,
        move: object,
        rules: Catalogue,
        stamp: Stamp,
        *,
        text: str | None = None,
    ) -> events.MoveSubmitted:
        entered = self.check(seat, phase, move, rules, stamp.at)
        guards.may_send(self.state, seat, stamp.by)
        fields = {"move": entered.move, "price": entered.price, "text": text}
        return self.record(events.MoveSubmitted, stamp, phase=phase, seat=seat, **fields)

    def lock_in(self, seat: Seat, phase: PhaseId, locked: bool, stamp: Stamp) -> None:
        guards.may_lock_in(self.state, seat, phase, stamp.at)
        if locked != (seat in self.state.progress.locked):
            guards.may_send(self.state, seat, stamp.by)
            self.record(events.LockedIn, stamp, phase=phase, seat=seat, locked=locked)

    def close_if_due(self, rules: Catalogue, stamp: Stamp) -> None:
        """Closes the open phase if its time is up, or if nobody is left to wait for."""
        if (opening := self.state.open_phase) and guards.is_due(self.state, stamp.at):
            stamp = replace(stamp, by=DEALER)
            decision = self._planned(opening, rules)
            self._record_closing(opening.phase, decision, stamp)
            self._advance(rules, stamp, publish=not self.state.in_review)

    def plan_decision(self, phase: PhaseId, decision: Json, rules: Catalogue, stamp: Stamp) -> None:
        """In place of any earlier plan. It holds for this phase only."""
        opening = guards.in_time(self.state, phase, stamp.at)
        if opening.waits_for_host:
            raise Conflict("decision_needed", f"{phase} waits for you. Close it to decide.")
        self.state.runner(rules).check_decision(opening, decision)
        if decision != self.state.progress.planned:
            self.record(events.DecisionPlanned, stamp, phase=phase, decision=decision)

    def close(
        self,
        phase: PhaseId,
        decision: Json,
        rules: Catalogue,
        stamp: Stamp,
        *,
        pins: Pins | None = None,
    ) -> None:
        """The host closes a phase now, or has the rules try again after they failed."""
        state = self.state
        guards.not_archived(state)
        if state.awaits_scores and state.progress.closed and state.phases[-1] == phase:
            return
        if not (state.is_stalled and state.phases[-1] == phase):
            opening = guards.is_open(state, phase)
            decision = self._planned(opening, rules) | decision
            state.runner(rules).check_decision(opening, decision)
            self._record_closing(phase, decision, stamp)
        was_publishing = bool(state.progress.failure and state.revision.held)
        self._advance(rules, stamp, publish=was_publishing or not self.state.in_review, pins=pins)

    def score(self, phase: PhaseId, scores: Json, rules: Catalogue, stamp: Stamp) -> None:
        """Scores that the rules cannot use, here or in opening the next phase, are refused."""
        guards.may_score(self.state, phase)
        if self.state.open_phase:
            self._record_closing(phase, {}, stamp)
        self.record(events.PhaseScored, stamp, phase=phase, scores=scores)
        outcome = steps.outcome_of(self.state, rules)
        self.record(events.PhaseResolved, replace(stamp, by=DEALER), phase=phase, outcome=outcome)
        revision = self.state.revision
        steps.opening_after(self.state, (*revision.played, *filter(None, [revision.held])), rules)
        self._advance(rules, stamp, publish=not self.state.in_review)

    def publish(
        self, phase: PhaseId, rules: Catalogue, stamp: Stamp, *, pins: Pins | None = None
    ) -> None:
        guards.not_archived(self.state)
        self.state.index_of(phase)
        if not (held := self.state.revision.held) or held.id != phase:
            raise Conflict("nothing_to_publish", f"{phase} has no outcome waiting for review.")
        self._advance(rules, stamp, publish=True, pins=pins)

    def transfer(self, seat: Seat, amount: int, text: str, rules: Catalogue, stamp: Stamp) -> None:
        """Takes in garnets that a seat gained or lost outside the match, while it runs."""
        state, opening = self.state, self.state.open_phase
        guards.is_running(state)
        if opening:
            sent = None if seat in state.absent else state.progress.moves.get(seat)
            if (free := opening.garnets[seat] - (sent.price if sent else 0)) + amount < 0:
                raise Invalid("too_few_garnets", f"{seat} has only {counted(free, 'garnet')} free.")
        adjustment = Adjustment(
            id=f"transfer-{self.version + 1}",
            phase=opening.phase if opening else None,
            seat=seat,
            unit="garnets",
            amount=Decimal(amount),
            rule=TRANSFER,
            text=text,
            floats=True,
        )
        if opening and (opening.takes_actions or opening.actions):
            opening = state.runner(rules).adjust_during(opening, [adjustment])
        elif opening:
            opening = steps.opening_after(state, state.revision.played, rules, also=[adjustment])
        self.record(events.GarnetsTransferred, stamp, adjustment=adjustment, opening=opening)

    def conversation(self) -> Conversation:
        guards.not_archived(self.state)
        return Conversation(self, self.state.setup.seats)

    def dispute(self, seat: Seat, phase: PhaseId, text: str, stamp: Stamp) -> events.DisputeRaised:
        """A host may record one that was made in chat."""
        state = self.state
        guards.may_change(state)
        check_seated([seat], state.setup.seats)
        state.index_of(phase)
        raised = sum(each.seat == seat for each in state.disputes)
        if raised >= limits.DISPUTES_PER_PLAYER:
            raise Conflict("too_many_disputes", f"A player can raise at most {raised} disputes.")
        # Numbered by seat, so that an id says nothing of other players' disputes.
        dispute = f"{state.setup.seats.index(seat) + 1}-{raised + 1}"
        fields = {"dispute": dispute, "phase": phase, "seat": seat, "text": text}
        return self.record(events.DisputeRaised, stamp, **fields)

    def rule(
        self, ruling: Ruling, rules: Catalogue, stamp: Stamp, typed: Sequence[TypedMove] = ()
    ) -> Correction:
        """Any unsettled move takes its default. A preview is this, unsaved.

        If the rules had failed, they are tried again, since the ruling may get round the fault.
        """
        before, correction = self.state, self.record_ruling(ruling, rules, stamp, typed)
        check_unedited(before, correction.recomputed, rules)
        if correction.recomputed and self.state.is_stalled:
            self._advance(rules, stamp, publish=not self.state.in_review)
        if ruling.reply:
            to = guards.replied_to(self.state, ruling)
            self.conversation().reply(len(self.state.rulings), to, ruling.reply, stamp)
        return correction

    def record_ruling(
        self, ruling: Ruling, rules: Catalogue, stamp: Stamp, typed: Sequence[TypedMove]
    ) -> Correction:
        state = self.state
        guards.may_rule(state, ruling)
        correction = self._work_out(ruling, rules, stamp.at)
        if correction.quiet and (ruling.notice or ruling.answers or ruling.reply):
            raise Invalid(
                "quiet_ruling",
                "No player hears of a ruling on an outcome that is held for review, so it can "
                "carry no notice or reply, and answer no dispute.",
            )
        self.record(
            events.RulingIssued,
            stamp,
            number=len(state.rulings) + 1,
            ruling=ruling.substance(),
            reason=ruling.reason or "",
            notice=ruling.notice,
            answers=ruling.answers,
            typed=tuple(typed),
            quiet=correction.quiet,
            edits=correction.edits,
            recomputed=correction.recomputed,
            deadline=correction.deadline,
        )
        return correction

    def declare_final(self, reveal: bool, stamp: Stamp) -> None:
        guards.may_declare_final(self.state)
        self.record(events.DeclaredFinal, stamp, reveal=reveal)

    def _record_closing(self, phase: PhaseId, decision: Json, stamp: Stamp) -> None:
        overtime = self.state.overtime_at(stamp.at)
        self.record(events.PhaseClosed, stamp, phase=phase, decision=decision, overtime=overtime)

    def _advance(
        self, rules: Catalogue, stamp: Stamp, *, publish: bool, pins: Pins | None = None
    ) -> None:
        """Resolves, publishes and opens. If the rules fail, the closed phase keeps its moves."""
        phase, dealer = self.state.phases[-1], replace(stamp, by=DEALER)
        if self.state.awaits_scores:
            return
        try:
            if self.state.revision.held is None:
                outcome = steps.outcome_of(self.state, rules)
                self.record(events.PhaseResolved, dealer, phase=phase, outcome=outcome)
            if publish and (held := self.state.revision.held):
                played = (*self.state.revision.played, held)
                opening = steps.opening_after(self.state, played, rules, pins)
                carried = self._carried(played, opening, rules) if opening else {}
                by = stamp if self.state.in_review else dealer
                self.record(events.OutcomePublished, by, phase=phase)
                if opening:
                    self._open(opening, carried, stamp)
        except Refusal as fault:
            self.fault = fault
            if self.state.progress.failure != fault.detail:
                self.record(events.ResolutionFailed, dealer, phase=phase, cause=fault.detail)

    def _planned(self, opening: Opening, rules: Catalogue) -> Json:
        """A plan lapses if a ruling has since taken its choice away, for a deadline cannot wait."""
        if planned := self.state.progress.planned:
            with suppress(Refusal):
                self.state.runner(rules).check_decision(opening, planned)
                return planned
        return {}

    def _work_out(self, ruling: Ruling, rules: Catalogue, now: datetime) -> Correction:
        return work_out(self.state, ruling, rules, now)

    def _carried(
        self, played: Sequence[PlayedPhase], opening: Opening, rules: Catalogue
    ) -> dict[Seat, Entered]:
        return steps.carried_into(self.state, played, opening, rules)

    def _open(self, opening: Opening, carried: dict[Seat, Entered], stamp: Stamp) -> None:
        pace = self.state.setup.pace
        deadline = None if opening.waits_for_host else pace.deadline(stamp.at, opening.seconds)
        fields = {"opening": opening, "deadline": deadline, "carried": carried}
        self.record(events.PhaseOpened, replace(stamp, by=DEALER), **fields)
