"""Resolves one round, in the rule book's steps."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal

from domain.matches.human_pyramid.board import Box
from domain.matches.human_pyramid.model import BLOCK_PRICE, Climb, Colour, PyramidTable, State
from domain.model import Seat
from domain.prose import listing, plain
from domain.rules.audience import HOSTS, Later
from domain.rules.scribe import TOTALS, Scribe

NOTICE_PLACES = 3

_HUNDREDTH = Decimal("0.01")


class Round:
    def __init__(self, table: PyramidTable, moves: dict[Seat, Climb], scribe: Scribe) -> None:
        self.table = table
        self.scribe = scribe
        self.moves = moves
        self.board = table.options.board
        self.choosers = Counter(move.box for move in moves.values())
        self.filled = set(self.choosers).union(*(move.blocks for move in moves.values()))
        self.supported = self.board.supported(self.filled)

    def resolve(self) -> State:
        self.scribe.withhold_points(until=TOTALS, then="own")
        for seat in self.table.seats:
            if move := self.moves.get(seat):
                self._place(seat, move)
                self._score(seat, move.box)
            else:
                self.scribe.default(seat, f"{seat} had no move, and chose nothing")
            if (total := self.scribe.totals[seat]) < 0:
                self._points(seat, -total, "floor", "A total stops at 0")
        self._show_colours()
        self._give_notice("top", +1)
        self._give_notice("bottom", -1)
        return State(round=self.table.state.round + 1, bonus_scorers=self._bonus_scorers())

    def _place(self, seat: Seat, move: Climb) -> None:
        self.scribe.note("box", f"{seat} chose {move.box}", to=(seat,), seat=seat, data=move.box)
        for box in move.blocks:
            self.scribe.garnets(seat, -BLOCK_PRICE, "block", f"Put a Block on {box}")

    def _score(self, seat: Seat, box: Box) -> None:
        count = self.choosers[box]
        share = (Decimal(box) / count).quantize(_HUNDREDTH, ROUND_HALF_UP)
        stood = box in self.supported
        reason = f"Chose {box}, which was {'supported' if stood else 'not supported'}"
        if count > 1:
            reason += f", shared among {count}"
        if share * count != box:
            reason += f" and rounded to {plain(share)}"
        self._points(seat, share if stood else -share, "share", reason)

    def _points(self, seat: Seat, amount: Decimal, rule: str, reason: str) -> None:
        at_end = Later(secret=TOTALS, audience=(seat,))
        self.scribe.points(seat, amount, rule, reason, to=HOSTS, later=at_end)

    def _colour(self, box: Box) -> Colour:
        if box not in self.filled:
            return "yellow"
        if self.choosers[box] and box not in self.supported:
            return "red"
        return "green" if self.choosers[box] >= 2 else "black"

    def _show_colours(self) -> None:
        colours = {str(box): self._colour(box) for box in self.board.boxes}
        text = ". ".join(
            f"{shade.title()}: {listing(box for box in colours if colours[box] == shade)}"
            for shade in sorted(set(colours.values()))
        )
        self.scribe.fact("colours", colours, text)

    def _give_notice(self, end: str, sign: int) -> None:
        totals = self.scribe.totals
        there = [
            seat
            for seat in self.table.seats
            if sum(sign * other > sign * totals[seat] for other in totals.values()) < NOTICE_PLACES
        ]
        self.scribe.fact(end, there, f"At the {end}: {listing(there)}", to=HOSTS)
        for seat in there:
            text = f"{seat} is at the {end} of the pyramid"
            self.scribe.note("notice", text, to=(seat,), seat=seat, data=end)

    def _bonus_scorers(self) -> tuple[Seat, ...]:
        box = self.table.options.bonus_box
        scored = [s for s, move in self.moves.items() if move.box == box and box in self.supported]
        return self.table.in_seat_order([*self.table.state.bonus_scorers, *scored])
