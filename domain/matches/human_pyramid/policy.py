"""Takes each of the game's events to the rule that answers it."""

from collections.abc import Mapping
from typing import ClassVar

from domain.matches import host_ending
from domain.matches.gifts import Gift
from domain.matches.human_pyramid import legality, prizes
from domain.matches.human_pyramid.model import ROUNDS, Climb, Options, PyramidTable, State
from domain.matches.human_pyramid.round import Round
from domain.model import Json, Model, Seat
from domain.rules.policy import Ask, Closing, Next, Policy
from domain.rules.scribe import Scribe


class HumanPyramid(Policy[Options, State]):
    options = Options
    state = State
    moves: ClassVar[Mapping[str, type[Model]]] = {"round": Climb, "gifts": Gift}
    scores_seen_by = "hosts"

    def on_created(self, seats: tuple[Seat, ...], options: Options) -> Next[State]:
        return Next(State(), "round-1")

    def on_opened(self, table: PyramidTable, scribe: Scribe) -> Ask[State]:
        if ending := table.state.ending:
            return host_ending.ask(table, ending)
        return Ask("round", table.seats, on_miss="You choose no box this round.")

    def choices(self, table: PyramidTable, seat: Seat) -> Json:
        if ending := table.state.ending:
            return host_ending.choices(table, ending, seat)
        return legality.choices(table, seat)

    def on_move(self, table: PyramidTable, seat: Seat, move: Climb | Gift) -> int:
        if isinstance(move, Climb):
            return legality.check(table, move)
        host_ending.check_gift(table, seat, move)
        return 0

    def on_decision(self, table: PyramidTable, decision: Json) -> None:
        host_ending.check_decision(decision)

    def on_closed(self, table: PyramidTable, closing: Closing, scribe: Scribe) -> Next[State]:
        if ending := table.state.ending:
            return host_ending.resolve(table, ending, closing, prizes.pay, scribe)
        state = Round(table, closing.of(Climb), scribe).resolve()
        if state.round <= ROUNDS:
            return Next(state, f"round-{state.round}")
        ending = prizes.at_stake(table.options, state)
        return host_ending.begin(table.seats, state, ending, prizes.pay, scribe)
