"""Works out what a match's new tally does to the season: postings, shortfalls and places."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from domain.model import Seat
from domain.prose import listing
from domain.rules.entries import Result
from domain.season.ledger import BANK, Account, Posting, PostingKind, changes
from domain.season.state import Contest, SeasonState
from domain.season.tally import Tally

_NO_RESULT = Result(winners=(), elimination_candidates=())


@dataclass(frozen=True)
class Reckoning:
    postings: tuple[Posting, ...]
    shortfalls: dict[Account, int]
    """How much of what each account gives back it no longer has free."""
    returning: tuple[Seat, ...]
    leaving: tuple[Seat, ...]
    undoes_death_match: bool


def reckon(
    state: SeasonState, contest: Contest, tally: Tally, holds: Mapping[Seat, int], *, undo: bool
) -> Reckoning:
    """With `undo`, what relied on the old result gives way to the new one."""
    relied = bool(reliance(state, contest, tally))
    undoes = relied and undo and contest.stage == "main_match"
    returning = state.eliminated_in(contest.episode) if undoes else ()
    leaving: tuple[Seat, ...] = ()
    if _loser_changes(state, contest, tally) and (undo or not relied):
        lost = _losers(contest, tally)
        returning = tuple(seat for seat in _out_by(state, contest) if seat not in lost)
        leaving = () if _won_by_a_quitter(state, tally) else state.in_seat_order(lost)
        leaving = tuple(seat for seat in leaving if seat in state.remaining)
        leaving = leaving[: len(state.remaining) + len(returning) - 1]  # Somebody must remain.
    postings = (
        *_garnets(contest, tally),
        *_community(state, contest, tally),
        *_given_back(state, returning),
    )
    postings += tuple(_waivers_ended(state, contest, postings))
    return Reckoning(postings, _shortfalls(state, postings, holds), returning, leaving, undoes)


def reliance(state: SeasonState, contest: Contest, tally: Tally) -> list[str]:
    """What the new tally changes that the season has already built on, in words."""
    if not (built := built_on(state, contest)):
        return []
    changed: dict[str, tuple[tuple[Seat, ...], tuple[Seat, ...]]] = {}
    if contest.stage == "main_match":
        old, new = contest.tally.result or _NO_RESULT, tally.result or _NO_RESULT
        changed["Tokens of Life"] = old.tokens_of_life, new.tokens_of_life
        changed["Elimination Candidates"] = old.elimination_candidates, new.elimination_candidates
    elif _loser_changes(state, contest, tally):
        changed["Eliminated"] = _out_by(state, contest), _losers(contest, tally)
    return [
        f"{what}: {listing(now)} in place of {listing(was)}. {built}"
        for what, (was, now) in changed.items()
        if set(was) != set(now)
    ]


def built_on(state: SeasonState, contest: Contest) -> str | None:
    if contest.stage == "death_match":
        later = [] if contest.undone else state.contests[contest.number :]
        return f"{later[0].name} was set up on the old result." if later else None
    built = []
    if pair := state.episodes[contest.episode - 1].pair:
        built.append(f"the Death Match between {listing(pair)}")
    if out := state.eliminated_in(contest.episode):
        built.append(f"the elimination of {listing(out)}")
    return f"The old result led to {', and '.join(built)}." if built else None


def _losers(contest: Contest, tally: Tally) -> tuple[Seat, ...]:
    if not (tally.over and (result := tally.result)):
        return ()
    beaten = tuple(seat for seat in contest.seats if result.winners and seat not in result.winners)
    return result.elimination_candidates or beaten


def _won_by_a_quitter(state: SeasonState, tally: Tally) -> bool:
    """Then the quitter's place is the one that the episode costs."""
    winners = set((tally.result or _NO_RESULT).winners)
    return any(each.how == "quit" and each.seat in winners for each in state.departures)


def _out_by(state: SeasonState, contest: Contest) -> tuple[Seat, ...]:
    return tuple(each.seat for each in state.departures if each.contest == contest.number)


def _loser_changes(state: SeasonState, contest: Contest, tally: Tally) -> bool:
    """An elimination that a host has let stand is not questioned again by the same result."""
    if contest.stage != "death_match" or contest.undone:
        return False
    known = set(_losers(contest, contest.tally)), set(_out_by(state, contest))
    return set(_losers(contest, tally)) not in known


def _garnets(contest: Contest, tally: Tally) -> Iterator[Posting]:
    """Play adds lines, and each is posted. A correction posts one difference for each seat."""
    old, new = Counter(contest.tally.lines), Counter(tally.lines)
    if contest.tally.over or not old <= new:
        was, now = contest.tally.sums(), tally.sums()
        for seat in contest.seats:
            if change := now[seat] - was[seat]:
                text = f"{contest.name} was corrected"
                yield Posting.with_bank((seat,), change, "correction", text, contest.number)
        return
    for line in tally.lines:
        old[line] -= 1
        if old[line] < 0:
            text = f"{', '.join(filter(None, [contest.name, line.phase]))}: {line.text}"
            yield Posting.with_bank((line.seat,), line.garnets, "match", text, contest.number)


def _community(state: SeasonState, contest: Contest, tally: Tally) -> Iterator[Posting]:
    was, now = (
        Counter(map(state.in_seat_order, (each.result or _NO_RESULT).community_garnets))
        for each in (contest.tally, tally)
    )
    for pair in {**was, **now}:
        if change := now[pair] - was[pair]:
            kind: PostingKind = "community" if change > 0 else "correction"
            text = f"Earned in {contest.name}" if change > 0 else f"{contest.name} was corrected"
            yield Posting.with_bank(pair, change, kind, text, contest.number)


def _given_back(state: SeasonState, returning: tuple[Seat, ...]) -> Iterator[Posting]:
    for each in state.departures:
        for forfeit in each.forfeits if each.seat in returning else ():
            yield Posting(
                source=forfeit.target,
                target=forfeit.source,
                garnets=forfeit.garnets,
                kind="correction",
                text=f"The elimination of {each.seat} was undone",
                contest=each.contest,
            )


def _waivers_ended(
    state: SeasonState, contest: Contest, postings: tuple[Posting, ...]
) -> Iterator[Posting]:
    """Garnets that were never given back are not paid a second time."""
    earlier = (posting for _, posting in state.ledger.entries if posting.kind == "waiver")
    waived = changes(posting for posting in earlier if posting.contest == contest.number)
    for account, gain in changes(postings).items():
        if account != BANK and (ended := min(gain, waived[account])) > 0:
            text = f"Already kept under the waiver for {contest.name}"
            yield Posting.with_bank(account, -ended, "waiver", text, contest.number)


def _shortfalls(
    state: SeasonState, postings: tuple[Posting, ...], holds: Mapping[Seat, int]
) -> dict[Account, int]:
    """A held garnet counts as spent, and a debt from before is not counted again."""
    net, short = changes(postings), {}
    for account in dict.fromkeys([*net, *((seat,) for seat in holds)]):
        held = holds.get(account[0], 0) if len(account) == 1 else 0
        free = state.ledger.balance(account) + net[account] - held
        if account != BANK and (missing := min(state.free(account), 0) - free) > 0:
            short[account] = missing
    return short
