"""Resolves one round, in the rule book's steps."""

from itertools import combinations

from domain.matches.hand_signals import scoring
from domain.matches.hand_signals.model import (
    BOTH,
    MIDDLE_POINTS,
    TWO_FISTS,
    Both,
    Left,
    Right,
    Signals,
    SignalTable,
    State,
)
from domain.model import Seat
from domain.prose import counted, listing, signed
from domain.rules.audience import HOSTS, PUBLIC, Audience, Later
from domain.rules.scribe import TOTALS, Scribe

CLAP = "clap"
"""The secret that a working Clap reveals."""

_VOTES: dict[Left | None, int] = {"up": +2, "down": -1}


class Round:
    def __init__(self, table: SignalTable, sent: dict[Seat, Signals], scribe: Scribe) -> None:
        self.table = table
        self.scribe = scribe
        self.needs = table.options.thresholds
        self.moves = {s: sent[s] if s in sent else self._default(s) for s in table.seats}

    def resolve(self) -> State:
        self._show_signals()
        palms = self._raise_palms()
        reached = {seat: self._reached(seat, palms) for seat in self.table.seats}
        votes = self._shake_hands(self._point(reached), reached)
        self._score_votes(votes)
        self._score_signals()
        hushed = self._silence() or self.table.state.hushed
        self._profit(hushed)
        self._clap()
        number = self.table.state.round
        return State(round=number + 1, palms=palms, spent=self._spend(), hushed=hushed)

    def _default(self, seat: Seat) -> Signals:
        self.scribe.default(seat, f"{seat} had no move, which counts as two fists")
        return TWO_FISTS

    def _show_signals(self) -> None:
        """A miss reads like any two fists, so that a Clap does not tell who missed."""
        on_clap = Later(secret=CLAP, audience=PUBLIC)
        for seat, move in self.moves.items():
            aim = f" at {listing(move.targets)}" if move.targets else ""
            hands = f"left hand {move.left}{aim}, right hand {move.right}"
            text = f"{seat} signalled: {move.both or hands}"
            data = move.model_dump(exclude_defaults=True)
            self.scribe.note("signals", text, to=(seat,), later=on_clap, seat=seat, data=data)

    def _raise_palms(self) -> dict[Seat, Seat]:
        raised = {seat: move.targets[0] for seat, move in self.moves.items() if move.left == "palm"}
        return self.table.state.palms | raised

    def _reached(self, seat: Seat, palms: dict[Seat, Seat]) -> list[Seat]:
        """The targets of an up, down or handshake that no Palm keeps off."""
        move = self.moves[seat]
        reached = []
        for target in move.targets if move.left != "palm" else ():
            if palms.get(target) == seat:
                text = f"{target}'s Palm voided {seat}'s {move.left}"
                self.scribe.note("palm", text, to=HOSTS, seat=seat, data=target)
            else:
                reached.append(target)
        return reached

    def _point(self, reached: dict[Seat, list[Seat]]) -> dict[Seat, int]:
        votes = dict.fromkeys(self.table.seats, 0)
        for seat, move in self.moves.items():
            for target in reached[seat]:
                votes[target] += _VOTES.get(move.left, 0)
        return votes

    def _shake_hands(
        self, before: dict[Seat, int], reached: dict[Seat, list[Seat]]
    ) -> dict[Seat, int]:
        votes = dict(before)
        shakers = [seat for seat, move in self.moves.items() if move.left == "handshake"]
        for one, other in combinations(shakers, 2):
            if other in reached[one] and one in reached[other] and before[one] != before[other]:
                taker, giver = sorted((one, other), key=before.__getitem__)
                votes[giver] -= 1
                votes[taker] += 1
                text = f"{giver} shook hands with {taker}, and gave them a vote"
                self.scribe.note("handshake", text, to=HOSTS, seat=giver, data=taker)
        return votes

    def _score_votes(self, votes: dict[Seat, int]) -> None:
        tally = ", ".join(f"{seat} {count}" for seat, count in votes.items())
        self.scribe.fact("votes", votes, f"Votes: {tally}", to=HOSTS)
        steps = scoring.steps_from_middle(votes.values())
        floor = self.table.options.lowest_vote_points
        for seat, count in votes.items():
            place = f"{counted(steps[count], 'group')} from" if steps[count] else "in"
            points = MIDDLE_POINTS - steps[count]
            reason = f"Had {counted(count, 'vote')}, {place} the middle"
            self.scribe.points(seat, points, "votes", reason, to=HOSTS)
            if floor is not None and points < floor:
                reason = f"Votes score no less than {signed(floor)}"
                self.scribe.points(seat, floor - points, "floor", reason, to=HOSTS)

    def _score_signals(self) -> None:
        victories, vulcans = len(self._chose("victory")), len(self._chose("vulcan"))
        scores: dict[Right | Both, scoring.Score] = {
            "victory": scoring.victory(victories, vulcans, self.needs),
            "vulcan": scoring.vulcan(victories, vulcans, self.needs),
            "pray": scoring.pray(len(self._chose("pray")), self.needs),
        }
        for signal, score in scores.items():
            for seat in self._chose(signal):
                self.scribe.points(seat, score.points, signal, score.reason, to=HOSTS)

    def _silence(self) -> bool:
        silent = len(self._chose("silence")) >= self.needs.silence
        self.scribe.fact("silent", silent, f"The round was {'silent' if silent else 'not silent'}")
        if silent:
            self.scribe.withhold_points(until=TOTALS, then=PUBLIC)
        return silent

    def _profit(self, hushed: bool) -> None:
        """Its choosers read these lines, so they do not say how many there were."""
        choosers = self._chose("profit")
        for seat in choosers:
            if scoring.profit_pays(len(choosers), self.needs):
                change, reason = +1, "Profit paid"
            elif self.scribe.balances[seat]:
                change, reason = -1, "Profit failed"
            else:
                change, reason = 0, "Profit failed, with no garnet to lose"
            at_end = Later(secret=TOTALS, audience=(seat,)) if hushed else None
            told: Audience = HOSTS if hushed else (seat,)
            self.scribe.garnets(seat, change, "profit", reason, to=told, later=at_end)

    def _clap(self) -> None:
        if len(self._chose("clap")) >= self.needs.clap:
            self.scribe.reveal(CLAP)
            self.scribe.note("clap", "The Clap worked: every round's signals are public")

    def _spend(self) -> tuple[Both, ...]:
        spent = tuple(s for s in BOTH if s in self.table.state.spent or self._chose(s))
        names = listing(s.title() for s in spent) if spent else "neither Clap nor Pray"
        self.scribe.fact("spent", spent, f"Spent: {names}")
        return spent

    def _chose(self, signal: Right | Both) -> list[Seat]:
        return [seat for seat, move in self.moves.items() if signal in (move.right, move.both)]
