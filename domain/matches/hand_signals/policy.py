"""Takes each of the game's events to the rule that answers it."""

from collections.abc import Mapping
from typing import ClassVar

from domain.matches import host_ending
from domain.matches.gifts import Gift
from domain.matches.hand_signals import legality
from domain.matches.hand_signals.model import ROUNDS, Options, Signals, SignalTable, State
from domain.matches.hand_signals.round import Round
from domain.matches.hand_signals.scoring import pay_prizes
from domain.model import Json, Model, Seat
from domain.rules.policy import Ask, Closing, Next, Policy
from domain.rules.scribe import Scribe


class HandSignals(Policy[Options, State]):
    options = Options
    state = State
    moves: ClassVar[Mapping[str, type[Model]]] = {"round": Signals, "gifts": Gift}
    scores_seen_by = "public"

    def on_created(self, seats: tuple[Seat, ...], options: Options) -> Next[State]:
        return Next(State(), "round-1")

    def on_opened(self, table: SignalTable, scribe: Scribe) -> Ask[State]:
        if ending := table.state.ending:
            return host_ending.ask(table, ending)
        return Ask("round", table.seats, on_miss="You show two fists, which do nothing.")

    def choices(self, table: SignalTable, seat: Seat) -> Json:
        if ending := table.state.ending:
            return host_ending.choices(table, ending, seat)
        return legality.choices(table, seat)

    def on_move(self, table: SignalTable, seat: Seat, move: Signals | Gift) -> int:
        if isinstance(move, Gift):
            host_ending.check_gift(table, seat, move)
        else:
            legality.check(table, seat, move)
        return 0

    def on_decision(self, table: SignalTable, decision: Json) -> None:
        host_ending.check_decision(decision)

    def on_closed(self, table: SignalTable, closing: Closing, scribe: Scribe) -> Next[State]:
        if ending := table.state.ending:
            return host_ending.resolve(table, ending, closing, pay_prizes, scribe)
        state = Round(table, closing.of(Signals), scribe).resolve()
        if state.round <= ROUNDS:
            return Next(state, f"round-{state.round}")
        ending = host_ending.Ending(tokens_to_give=1)
        return host_ending.begin(table.seats, state, ending, pay_prizes, scribe)
