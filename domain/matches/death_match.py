"""What every Death Match shares: two seats, the Elimination Candidate's first, and one winner."""

from typing import Any

from domain.model import Seat
from domain.prose import plain
from domain.rules.entries import Result
from domain.rules.policy import Table
from domain.rules.scribe import Scribe

PLAYERS = range(2, 3)


def rival(table: Table[Any, Any], seat: Seat) -> Seat:
    candidate, opponent = table.seats
    return opponent if seat == candidate else candidate


def decide(table: Table[Any, Any], scribe: Scribe) -> Result:
    """The higher total wins, and the opponent wins a tie."""
    candidate, opponent = table.seats
    totals = scribe.totals
    winner = candidate if totals[candidate] > totals[opponent] else opponent
    loser = rival(table, winner)
    text = f"{winner} wins the Death Match, {plain(totals[winner])} to {plain(totals[loser])}"
    if totals[winner] == totals[loser]:
        text += ", since a tie goes to the opponent"
    scribe.publish_totals()
    scribe.note("winner", text, seat=winner)
    return Result(winners=(winner,), elimination_candidates=(loser,))
