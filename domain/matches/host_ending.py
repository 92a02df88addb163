"""The ending of a match that the most points wins: the host's tiebreak, prizes, then gifts."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Self, TypeAlias, TypeVar

from domain.errors import IllegalMove
from domain.matches import gifts
from domain.matches.gifts import Gift, Gifts
from domain.model import Json, Model, Seat
from domain.prose import counted, listing
from domain.rules.entries import Result
from domain.rules.policy import Ask, Closing, Next, Table
from domain.rules.scribe import Scribe

TIEBREAK = "tiebreak"

_PLACES = {"winner": "first", "last": "last"}

StateT = TypeVar("StateT", bound="EndedState")
PayPrizes: TypeAlias = Callable[[Sequence[Seat], Seat, Scribe], None]
"""From the seats and the winner, writes the prize lines."""


class Ending(Model):
    """What is still to be handed out after the last round."""

    tokens_to_give: int
    prize_bonus: int = 0
    gifts: Gifts | None = None


class EndedState(Model):
    """The base of the state of a match that ends this way."""

    ending: Ending | None = None

    def at(self, ending: Ending) -> Self:
        return self.model_copy(update={"ending": ending})


def begin(
    seats: Sequence[Seat], state: StateT, ending: Ending, pay: PayPrizes, scribe: Scribe
) -> Next[StateT]:
    """Follows the last round's scoring, in the same phase."""
    scribe.publish_totals()
    ties = _ties(seats, scribe.totals)
    for key, tied in ties.items():
        text = f"{listing(tied)} are tied for {_PLACES[key]}, so the host decides"
        scribe.note("tie", text, data=tied)
    if ties:
        return Next(state.at(ending), TIEBREAK)
    return _settle(seats, state, ending, {}, pay, scribe)


def ask(table: Table[Any, StateT], ending: Ending) -> Ask[StateT]:
    if ending.gifts:
        return ending.gifts.ask(table)
    waiting = "The match waits until the host settles the tie."
    return Ask(
        None, (), on_miss=waiting, decision=_ties(table.seats, table.totals), waits_for_host=True
    )


def choices(table: Table[Any, Any], ending: Ending, seat: Seat) -> Json:
    return ending.gifts.choices(table, seat) if ending.gifts else {}


def check_gift(table: Table[Any, StateT], seat: Seat, gift: Gift) -> None:
    if (ending := table.state.ending) and ending.gifts:
        ending.gifts.check(table, seat, gift)


def check_decision(decision: Json) -> None:
    if "winner" in decision and decision["winner"] == decision.get("last"):
        raise IllegalMove("The winner and the last must be two different players.")


def resolve(
    table: Table[Any, StateT], ending: Ending, closing: Closing, pay: PayPrizes, scribe: Scribe
) -> Next[StateT]:
    if ending.gifts:
        return Next(table.state, None, ending.gifts.resolve(table, closing, scribe))
    for key, place in _PLACES.items():
        if seat := closing.decision.get(key):
            scribe.note("tiebreak", f"The host placed {seat} {place}", seat=seat, data=key)
    return _settle(table.seats, table.state, ending, closing.decision, pay, scribe)


def _ends(seats: Sequence[Seat], totals: Mapping[Seat, Decimal]) -> dict[str, list[Seat]]:
    """Who has the most points and who the fewest, under the keys of the host's decision."""
    marks = {"winner": max(totals.values()), "last": min(totals.values())}
    return {key: [seat for seat in seats if totals[seat] == mark] for key, mark in marks.items()}


def _ties(seats: Sequence[Seat], totals: Mapping[Seat, Decimal]) -> dict[str, list[Seat]]:
    return {key: level for key, level in _ends(seats, totals).items() if len(level) > 1}


def _settle(
    seats: Sequence[Seat],
    state: StateT,
    ending: Ending,
    decision: Json,
    pay: PayPrizes,
    scribe: Scribe,
) -> Next[StateT]:
    placed = {key: level[0] for key, level in _ends(seats, scribe.totals).items()} | decision
    winner, last = placed["winner"], placed["last"]
    text = f"{winner} wins a Token of Life, and {ending.tokens_to_give} more to give"
    scribe.note("winner", text, seat=winner)
    scribe.note("candidate", f"Elimination Candidate: {last}", data=(last,))
    pay(seats, winner, scribe)
    if bonus := ending.prize_bonus:
        scribe.note("bonus", f"The prize pool grows by {counted(bonus, 'dollar')}", data=bonus)
    result = Result(
        winners=(winner,),
        elimination_candidates=(last,),
        tokens_of_life=(winner,),
        prize_bonus=bonus,
    )
    giving = Gifts(result=result, spare={winner: ending.tokens_to_give})
    return Next(state.at(ending.model_copy(update={"gifts": giving})), gifts.PHASE, result)
