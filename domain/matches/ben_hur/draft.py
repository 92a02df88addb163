"""Selection and its revote: the pick order, and who gets which piece."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import cast

from domain.errors import IllegalMove
from domain.matches.ben_hur.model import (
    AT_THE_END,
    Revote,
    Selection,
    SelectionAndVote,
    StarTable,
    State,
)
from domain.matches.ben_hur.options import PIECES, Piece
from domain.model import Json, Seat
from domain.prose import listing
from domain.rules.audience import HOSTS
from domain.rules.policy import Closing, Next
from domain.rules.scribe import Scribe

Lists = Mapping[Seat, Selection]


def choices(table: StarTable, seat: Seat) -> Json:
    lists = {"players": _others(table, seat), "pieces": list(PIECES)}
    return lists | ({"last": list(table.seats)} if table.options.rules.votes_for_last_pick else {})


def check(table: StarTable, seat: Seat, move: Selection) -> None:
    table.check_players(*move.players, move.last if isinstance(move, SelectionAndVote) else None)
    if sorted(move.players) != sorted(others := _others(table, seat)):
        raise IllegalMove(f"'players' must list {listing(others)}, each once, and nobody else.")
    if sorted(move.pieces) != sorted(PIECES):
        raise IllegalMove(f"'pieces' must list {listing(PIECES)}, each once.")


def after_selection(table: StarTable, closing: Closing, scribe: Scribe) -> Next[State]:
    lists = closing.of(Selection)
    for seat in table.seats:
        if seat not in lists:
            scribe.default(seat, f"{seat} had no lists, so their pieces were ranked at random")
    if not table.options.rules.votes_for_last_pick:
        return _pick(table, _by_mean_position(table, lists), lists, scribe)
    votes = [move.last for move in closing.of(SelectionAndVote).values()]
    leaders = _leaders(tuple(lists), votes, scribe)
    if len(leaders) <= 1:
        return _pick(table, _up_from_last(table, leaders, lists, scribe), lists, scribe)
    scribe.note("tie", f"The vote for last pick is tied: {listing(leaders)}", data=leaders)
    kept = {seat: Selection(players=m.players, pieces=m.pieces) for seat, m in lists.items()}
    return Next(table.state.model_copy(update={"selections": kept, "tied": leaders}), "revote")


def after_revote(table: StarTable, closing: Closing, scribe: Scribe) -> Next[State]:
    """Whether the revote was tied would give away ballots, so only hosts see its draws."""
    tied, lists = table.state.tied, table.state.selections
    votes = {seat: move.last for seat, move in closing.of(Revote).items()}
    silent = [seat for seat in table.seats if seat not in votes]
    for seat in silent:
        scribe.default(seat, f"{seat} had no vote. If the revote is tied, chance casts it")
    leaders = _leaders(tied, votes.values(), scribe)
    if len(leaders) > 1 and silent:
        votes |= {seat: scribe.chance.pick(f"revote/vote/{seat}", tied) for seat in silent}
        leaders = _leaders(tied, votes.values(), scribe)
    if len(leaders) > 1:
        leaders = (scribe.chance.pick("revote/last-pick", leaders),)
    return _pick(table, _up_from_last(table, leaders, lists, scribe), lists, scribe)


def _others(table: StarTable, seat: Seat) -> list[Seat]:
    return [other for other in table.seats if other != seat]


def _by_mean_position(table: StarTable, lists: Lists) -> list[Seat]:
    def standing(seat: Seat) -> tuple[bool, Fraction, int]:
        positions = [each.players.index(seat) for each in lists.values() if seat in each.players]
        mean = Fraction(sum(positions), len(positions) or 1)
        return not positions, mean, -table.starting_garnets[seat]

    return sorted(table.seats, key=standing)


def _leaders(candidates: Sequence[Seat], votes: Iterable[Seat], scribe: Scribe) -> tuple[Seat, ...]:
    """A vote for anyone but a candidate is void."""
    tally = Counter(votes)
    most = max((tally[seat] for seat in candidates), default=0)
    leaders = tuple(seat for seat in candidates if tally[seat] == most)
    scribe.note("tally", f"Most votes to pick last ({most}): {listing(leaders)}", to=HOSTS)
    return leaders


def _up_from_last(
    table: StarTable, last: Sequence[Seat], lists: Lists, scribe: Scribe
) -> list[Seat]:
    """Each sender placed names the one before them. `last` is empty if nobody sent lists."""
    order = list(last)
    while len(order) < len(lists):
        order.insert(0, next(s for s in lists[order[0]].players if s in lists and s not in order))
    absent = [seat for seat in table.seats if seat not in lists]
    return order + scribe.chance.rank("selection/late-picks", absent)


def _pick(table: StarTable, order: Sequence[Seat], lists: Lists, scribe: Scribe) -> Next[State]:
    name = table.options.name
    picks: dict[Seat, Piece] = {}
    for seat in order:
        wanted = lists[seat].pieces if seat in lists else _random_list(seat, scribe)
        picks[seat] = next(piece for piece in wanted if piece not in picks.values())
    # Each player learns their own part of `owners`. The whole, written last, replaces it.
    for seat in table.seats:
        scribe.fact("owners", {picks[seat]: seat}, f"{seat} plays {name(picks[seat])}", to=(seat,))
    owners = {piece: seat for seat, piece in picks.items()}
    scribe.fact("order", order, f"Pick order: {', '.join(order)}", to=HOSTS, later=AT_THE_END)
    text = "Owners: " + ", ".join(f"{owners[piece]} ({name(piece)})" for piece in PIECES)
    scribe.fact("owners", owners, text, to=HOSTS, later=AT_THE_END)
    settled = {"order": tuple(order), "owners": owners, "selections": {}, "tied": ()}
    return Next(table.state.model_copy(update=settled), "prediction")


def _random_list(seat: Seat, scribe: Scribe) -> Sequence[Piece]:
    return cast("list[Piece]", scribe.chance.rank(f"selection/pieces/{seat}", PIECES, to=(seat,)))
