"""The one place where a match's policy is run."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from domain.errors import Conflict, IllegalMove, Invalid, Refusal, RulesFailed
from domain.game import adjusting, contract, decisions, reserves
from domain.game.actions import Offer, SentAction, act_of, check_affordable, offer_named, offer_of
from domain.game.phases import Adjustment, Effect, Entered, Opening, Outcome, PlayedPhase, Position
from domain.game.setup import Setup, read_options
from domain.model import Json, Model, PhaseId, Seat
from domain.parsing import parse
from domain.rules.actions import Acted
from domain.rules.audience import Reach
from domain.rules.calculations import Calculations
from domain.rules.chance import Chance, Draw
from domain.rules.match import Match, Spent
from domain.rules.policy import Closing, Table
from domain.rules.scribe import Scribe

ACTION_PRICE = "action_price"

P = ParamSpec("P")
T = TypeVar("T")


def _guarded(
    method: Callable[Concatenate["PolicyRunner", P], T],
) -> Callable[Concatenate["PolicyRunner", P], T]:
    """Whatever the rules raise becomes `RulesFailed`, and a plug-in's have a time limit."""

    @wraps(method)
    def guarded(runner: "PolicyRunner", /, *args: P.args, **kwargs: P.kwargs) -> T:
        def step() -> T:
            answer = method(runner, *args, **kwargs)
            contract.check_storable(answer)
            return answer

        try:
            if runner._match.guard is None:
                return method(runner, *args, **kwargs)
            who = (each.seat if isinstance(each, SentAction) else each for each in args)
            whose = (runner._seed, *(each for each in who if isinstance(each, str)))[:2]
            return runner._match.run(method.__name__, step, whose, runner._spent)
        except Refusal:
            raise
        except Exception as error:
            raise RulesFailed(error) from error

    return guarded


class PolicyRunner:
    """`draws` are kept wherever they are still possible, and failing those, `redrawn`."""

    def __init__(
        self,
        match: Match,
        setup: Setup,
        options: Json,
        seed: str,
        draws: Mapping[str, Draw],
        redrawn: Mapping[str, Draw] | None = None,
        calculations: Calculations | None = None,
    ) -> None:
        self._match, self._policy, self._spent = match, match.policy, Spent()
        self._secret_garnets = match.secret_garnets
        self._setup = setup
        self._given = options
        self._seed = seed
        self._draws = draws
        self._redrawn = redrawn
        self._calculations = calculations

    @cached_property
    def _options(self) -> Model:
        """Read late, so that a game whose rules are missing can still be ended."""
        return read_options(self._match, self._given)

    def after(self, played: Sequence[PlayedPhase]) -> tuple[Position, PhaseId | None]:
        """Where the game stands after these phases, and which comes next."""
        return (played[-1].outcome, played[-1].outcome.next) if played else self.begin()

    @_guarded
    def begin(self) -> tuple[Position, PhaseId | None]:
        first = self._policy.on_created(self._setup.seats, self._options)
        contract.check_phase(first.phase, ())
        totals = dict.fromkeys(self._setup.seats, Decimal(0))
        state = first.state.model_dump(mode="json")
        return Position(state=state, totals=totals, garnets=self._setup.garnets), first.phase

    @_guarded
    def open(
        self,
        phase: PhaseId,
        position: Position,
        adjustments: Sequence[Adjustment],
        pins: Mapping[str, str] | None = None,
    ) -> Opening:
        """Where there can be actions, what floats enters afterwards, just as it would after one.

        Otherwise the place of a transfer's line would tell whether anyone had acted yet.
        """
        takes_actions = self._policy.takes_actions(self._table(phase, position))
        late = [each for each in adjustments if each.floats and takes_actions]
        adjustments = [each for each in adjustments if each not in late]
        scribe = self._scribe(position, pins)
        self._adjust(scribe, adjustments, phase, position)
        adjusted = _bare(position, totals=scribe.totals, garnets=scribe.balances)
        ask = self._policy.on_opened(self._table(phase, adjusted), scribe)
        ask = replace(ask, movers=tuple(ask.movers))
        contract.check_ask(ask, self._policy, self._setup.seats)
        if set(pins or ()) - {draw.name for draw in scribe.chance.draws}:
            raise Invalid("impossible_draw", f"These hands are not the ones that {phase} deals.")
        if ask.state is not None:
            adjusted = adjusted.model_copy(update={"state": ask.state.model_dump(mode="json")})
        table = self._table(phase, adjusted)
        movers = table.in_seat_order(ask.movers)
        opening = Opening(
            **dict(adjusted),
            phase=phase,
            move=ask.move,
            choices={s: self._policy.choices(table, s) for s in movers},
            on_miss=ask.on_miss,
            decision=ask.decision,
            waits_for_host=ask.waits_for_host,
            seconds=ask.seconds,
            closes_when_complete=ask.closes_when_complete,
            scores_seen_by=self._policy.who_sees_scores(table),
            scored_by_host=ask.scored_by_host,
            calculated=ask.calculated,
            entries=tuple(scribe.entries),
            draws=tuple(scribe.chance.draws),
            adjustments=tuple(adjustment.id for adjustment in adjustments),
            move_by_seat={s: ask.move_by_seat[s] for s in movers if s in ask.move_by_seat},
            on_miss_by_seat={s: ask.on_miss_by_seat[s] for s in movers if s in ask.on_miss_by_seat},
            secret_movers=ask.secret_movers,
            takes_actions=takes_actions,
            offers=self._offers(table, adjusted) if takes_actions else {},
            reserves=reserves.left(ask.reserve, table) if ask.reserve else {},
            reserves_seen_by=ask.reserve and ("own" if ask.secret_movers else ask.reserve.seen_by),
        )
        return self.adjust_during(opening, late) if late else opening

    @_guarded
    def adjust_during(self, opening: Opening, adjustments: Sequence[Adjustment]) -> Opening:
        """Enters adjustments after the actions so far, whose answers stand."""
        scribe = self._scribe(opening)
        self._adjust(scribe, adjustments, opening.phase, opening)
        changes = {
            "totals": scribe.totals,
            "garnets": scribe.balances,
            "entries": opening.entries + tuple(scribe.entries),
            "adjustments": opening.adjustments + tuple(each.id for each in adjustments),
        }
        adjusted = opening.model_copy(update=changes)
        choices, offers = self._asked_again(adjusted)
        asked = {"choices": opening.choices | choices, "offers": opening.offers | offers}
        return adjusted.model_copy(update=asked)

    @_guarded
    def check_action(self, opening: Opening, sent: SentAction, held: int = 0) -> tuple[Offer, int]:
        """What the action takes up, and its price. Raises `IllegalMove`."""
        if opening.closed_by:
            raise IllegalMove("An earlier action had closed the phase.")
        offer = offer_named(opening.offers.get(sent.seat, ()), sent.name)
        price = offer.price_of(sent.move or {})
        check_affordable(price, opening.garnets[sent.seat], held if price else 0)
        act = replace(act_of(sent, offer), name=offer.name)
        self._policy.check_action(self._table(opening.phase, opening), act)
        return offer, price

    @_guarded
    def act(self, opening: Opening, sent: SentAction, moves: Mapping[Seat, Entered]) -> Effect:
        """`moves` are those that stand at that moment. Raises `IllegalMove`."""
        offer, price = self.check_action(opening, sent)
        scribe = self._scribe(opening)
        if price:
            scribe.garnets(sent.seat, -price, ACTION_PRICE, f"Paid for {offer.name}")
        standing = {
            s: m for s in opening.choices if s in moves and (m := moves[s].move) is not None
        }
        act = replace(act_of(sent, offer), moves=deepcopy(standing))
        table = replace(self._table(opening.phase, opening), garnets=dict(scribe.balances))
        try:
            acted = self._policy.on_action(table, act, scribe) or Acted()
        except IllegalMove as fault:  # It would be an answer that nobody had paid for.
            raise RulesFailed(fault) from fault
        if scribe.revealed or scribe.withheld:
            raise ValueError("Only on_closed can reveal a secret, or withhold points")
        effect = Effect(
            price=price,
            state=opening.state if acted.state is None else acted.state.model_dump(mode="json"),
            totals=scribe.totals,
            garnets=scribe.balances,
            entries=tuple(scribe.entries),
            draws=tuple(scribe.chance.draws),
            closes=acted.closes,
        )
        choices, offers = self._asked_again(opening.after(sent, effect))
        return effect.model_copy(update={"choices": choices, "offers": offers})

    @_guarded
    def accept(self, opening: Opening, seat: Seat, move: object) -> Entered:
        """The move as understood, with its price. Raises `IllegalMove`."""
        if seat not in opening.choices:
            raise IllegalMove(f"{seat} has no move to make in {opening.phase}.")
        read = self._read(opening, seat, move)
        price = self._policy.on_move(self._table(opening.phase, opening), seat, read)
        contract.check_price(price)
        check_affordable(price, opening.garnets[seat])
        return Entered(move=contract.stored(read), price=price)

    @_guarded
    def default_for(self, opening: Opening, seat: Seat, move: Json, why: str) -> Entered:
        """What stands in for a move that has become illegal: what can be kept of it, or none."""
        try:
            table = self._table(opening.phase, opening)
            asked = seat in opening.choices
            mended = (
                self._policy.mend(table, seat, self._read(opening, seat, move)) if asked else None
            )
            if mended is not None:
                kept = self.accept(opening, seat, mended.model_dump(mode="json"))
                return kept.model_copy(update={"set_aside": why})
        except IllegalMove:
            pass
        return Entered(move=None, set_aside=why)

    @_guarded
    def ballot(self, opening: Opening) -> Json | None:
        """What a phase chooses among, if its moves are votes that break a tie."""
        is_ballot = opening.move in self._policy.ballots
        return next(iter(opening.choices.values()), None) if is_ballot else None

    @_guarded
    def check_decision(self, opening: Opening, decision: Json) -> None:
        decisions.check_offered(opening, decision)
        try:
            self._policy.on_decision(self._table(opening.phase, opening), decision)
        except IllegalMove as fault:
            raise Invalid("bad_decision", fault.detail) from None

    @_guarded
    def resolve(
        self,
        opening: Opening,
        moves: Mapping[Seat, Entered],
        decision: Json,
        scores: Json | None = None,
        overtime: Mapping[Seat, int] | None = None,
    ) -> PlayedPhase:
        spent = reserves.spent(opening, overtime or {})
        standing = {seat: moves[seat] for seat in opening.choices if seat in moves}
        closing = Closing(
            moves={
                s: self._read(opening, s, e.move) for s, e in standing.items() if e.move is not None
            },
            missed=tuple(seat for seat in opening.choices if seat not in standing),
            decision=decision,
            scores=scores,
        )
        scribe = self._scribe(opening)
        table = replace(self._table(opening.phase, opening), overtime=spent)
        following = self._policy.on_closed(table, closing, scribe)
        contract.check_result(following.result, self._setup.seats)
        outcome = Outcome(
            state=following.state.model_dump(mode="json"),
            totals=scribe.totals,
            garnets=scribe.balances,
            entries=tuple(scribe.entries),
            draws=tuple(scribe.chance.draws),
            revealed=tuple(scribe.revealed),
            withheld=scribe.withheld,
            withholding=opening.withholding or scribe.withheld is not None,
            actions_used=opening.actions_used,
            overtime=spent,
            result=following.result,
            next=following.phase,
            calculations=tuple(scribe.calculations),
        )
        return PlayedPhase(
            opening=opening, moves=standing, decision=decision, outcome=outcome, scores=scores
        )

    def adjust_after(self, last: PlayedPhase, adjustments: Sequence[Adjustment]) -> PlayedPhase:
        """Enters adjustments that have no phase left to enter in. They change no result."""
        scribe = self._scribe(last.outcome)
        self._adjust(scribe, adjustments, last.id, last.outcome, last.opening.scores_seen_by)
        outcome = last.outcome.model_copy(
            update={
                "totals": scribe.totals,
                "garnets": scribe.balances,
                "entries": last.outcome.entries + tuple(scribe.entries),
                "adjustments": last.outcome.adjustments + tuple(a.id for a in adjustments),
            }
        )
        return last.model_copy(update={"outcome": outcome})

    def _adjust(
        self,
        scribe: Scribe,
        adjustments: Sequence[Adjustment],
        phase: PhaseId,
        at: Position,
        known: Reach | None = None,
    ) -> None:
        hidden = self._secret_garnets and at.withholding
        adjusting.enter(scribe, adjustments, hidden, lambda: self._reach(phase, at, known))

    def _reach(self, phase: PhaseId, at: Position, known: Reach | None) -> Reach:
        """`known` stands in for rules that cannot be run, so that an override can end the game."""
        try:
            return self.who_sees_scores(phase, at)
        except Conflict:
            if known is None:
                raise
            return known

    @_guarded
    def who_sees_scores(self, phase: PhaseId, at: Position) -> Reach:
        return self._policy.who_sees_scores(self._table(phase, at))

    def _offers(self, table: Table[Any, Any], at: Position) -> dict[Seat, tuple[Offer, ...]]:
        now = Counter((act.seat, act.name) for act in table.acts)
        offers = {}
        for seat in table.seats:
            used = at.actions_used.get(seat, {})
            offers[seat] = tuple(
                offer_of(each, seat, table.seats, used.get(each.name, 0), now[seat, each.name])
                for each in self._policy.actions_for(table, seat)
            )
            contract.check_offers(offers[seat])
        return offers

    def _asked_again(self, now: Opening) -> tuple[dict[Seat, Json], dict[Seat, tuple[Offer, ...]]]:
        """The choices and the offers that are no longer true, as they should be."""
        table = self._table(now.phase, now)
        choices = {seat: self._policy.choices(table, seat) for seat in now.choices}
        offers = self._offers(table, now) if now.takes_actions else {}
        return (
            {seat: each for seat, each in choices.items() if each != now.choices[seat]},
            {seat: each for seat, each in offers.items() if each != now.offers[seat]},
        )

    def _read(self, opening: Opening, seat: Seat, move: object) -> Model:
        try:
            return parse(
                self._policy.moves[opening.move_of(seat) or ""], move, code="", subject="A move"
            )
        except Invalid as fault:
            raise IllegalMove(fault.detail) from None

    def _scribe(self, position: Position, pins: Mapping[str, str] | None = None) -> Scribe:
        return Scribe(
            position.totals,
            position.garnets,
            Chance(self._seed, self._draws, pins or {}, redrawn=self._redrawn),
            self._calculations,
        )

    def _table(self, phase: PhaseId, position: Position) -> Table[Any, Any]:
        # A plug-in may change what it is given, which would change the cached game.
        state = deepcopy(position.state) if self._match.guard else position.state
        actions = position.actions if isinstance(position, Opening) else ()
        return Table(
            phase=phase,
            seats=self._setup.seats,
            options=self._options,
            state=self._policy.state.model_validate(state),
            totals=dict(position.totals),
            garnets=dict(position.garnets),
            starting_garnets=dict(self._setup.garnets),
            acts=tuple(each.as_act() for each in actions if each.move is not None),
            overtime=position.overtime,
        )


def _bare(position: Position, **changes: Any) -> Position:
    return Position(**{name: getattr(position, name) for name in Position.model_fields} | changes)
