"""What places and predictions pay, who wins, and who is the Elimination Candidate."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal

from domain.matches.ben_hur import warnings
from domain.matches.ben_hur.model import StarTable, State, ordinal
from domain.matches.ben_hur.options import Piece
from domain.model import Seat
from domain.prose import listing
from domain.rules.audience import PUBLIC
from domain.rules.entries import Result
from domain.rules.policy import Next
from domain.rules.scribe import Scribe

THIRD = 3
PLACE_POINTS = {THIRD: 3, 1: 1, 5: 1}
TOTAL_PRIZES = ((2, "Had the most points"), (1, "Had the next highest total"))


def settle(table: StarTable, state: State, scribe: Scribe) -> Next[State]:
    sharers = Counter(state.places.values())
    unshared = {place: piece for piece, place in state.places.items() if sharers[place] == 1}
    _score_places(table, unshared, scribe)
    if third := unshared.get(THIRD):
        _score_predictions(table, third, scribe)
    scribe.publish_totals()
    name = table.options.name
    picks = listing(f"{seat} ({name(state.piece_of(seat))})" for seat in state.order)
    scribe.note("unmasking", f"The owners, in pick order: {picks}")
    result = _result(table, {seat: state.places[p] for p, seat in state.owners.items()}, scribe)
    _pay_garnets(table, third, scribe)
    return Next(state, None, result)


def _score_places(table: StarTable, unshared: Mapping[int, Piece], scribe: Scribe) -> None:
    for place, points in PLACE_POINTS.items():
        if piece := unshared.get(place):
            text = f"{table.options.name(piece)} finished {ordinal(place)}"
            scribe.points(table.state.owners[piece], points, "place", text)


def _score_predictions(table: StarTable, third: Piece, scribe: Scribe) -> None:
    for seat in table.seats:
        named = table.state.predictions.get(seat, ())
        if third in named and (points := table.options.rules.prediction_pays[named.index(third)]):
            choice = ordinal(named.index(third) + 1)
            text = f"Predicted {table.options.name(third)} for 3rd, as {choice} choice"
            scribe.points(seat, points, "prediction", text)


def _result(table: StarTable, places: Mapping[Seat, int], scribe: Scribe) -> Result:
    """The earlier a piece was removed, the higher its place's number. Survivors have the lowest."""
    totals, barred = scribe.totals, warnings.barred(table)
    leaders = _highest((s for s in table.seats if s not in barred), lambda s: totals[s])
    winners = _highest(leaders, lambda s: places[s])
    if winners != leaders:
        text = f"{listing(leaders)} tie for the win, which goes to the piece removed earliest"
        scribe.note("tie", text, data=leaders)
    scribe.note("winner", f"Winner, with a Token of Life: {listing(winners)}", data=winners)
    if barred:
        text = f"With {warnings.LIMIT} warnings, {listing(barred)} could not win"
        scribe.note("barred", text, data=barred)
    candidates = barred or _last(table, winners, places, scribe)
    scribe.note("candidate", f"Elimination Candidate: {listing(candidates)}", data=candidates)
    return Result(winners=winners, elimination_candidates=candidates, tokens_of_life=winners)


def _last(
    table: StarTable, winners: tuple[Seat, ...], places: Mapping[Seat, int], scribe: Scribe
) -> tuple[Seat, ...]:
    lowest = _highest((s for s in table.seats if s not in winners), lambda s: -scribe.totals[s])
    if len(lowest) == 2 and table.options.rules.two_tied_last_both_lose:
        return lowest
    latest = _highest(lowest, lambda s: -places[s])
    if latest != lowest:
        text = f"{listing(lowest)} tie for last, which goes against the piece that lasted longest"
        scribe.note("tie", text, data=lowest)
    return latest


def _pay_garnets(table: StarTable, third: Piece | None, scribe: Scribe) -> None:
    ranked = sorted(set(scribe.totals.values()), reverse=True)
    for total, (prize, text) in zip(ranked, TOTAL_PRIZES, strict=False):
        for seat in table.seats:
            if scribe.totals[seat] == total:
                scribe.garnets(seat, prize, "prize", text, to=PUBLIC)
    if third:
        prize = table.options.rules.third_place_garnets
        scribe.garnets(table.state.owners[third], prize, "prize", "Owned the 3rd piece", to=PUBLIC)


def _highest(seats: Iterable[Seat], by: Callable[[Seat], Decimal | int]) -> tuple[Seat, ...]:
    values = {seat: by(seat) for seat in seats}
    return tuple(seat for seat, value in values.items() if value == max(values.values()))
