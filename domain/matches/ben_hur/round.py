"""One round: Movement, the end check, and then Tokens."""

from collections import Counter
from collections.abc import Mapping

from domain.matches.ben_hur import ending, star
from domain.matches.ben_hur.editions import ZONES, Zone, default_placement
from domain.matches.ben_hur.model import (
    ZONE_KEYS,
    Placement,
    RoundMove,
    StarTable,
    State,
    ZoneKey,
    ordinal,
)
from domain.matches.ben_hur.options import PIECES, Piece
from domain.matches.ben_hur.star import Route
from domain.model import Seat
from domain.prose import counted, listing
from domain.rules.policy import Closing, Next
from domain.rules.scribe import Scribe

STOP = "stop"
REMOVAL_POINTS = 1
QUIET_MOVEMENTS = 3


def zone_winner(counts: Mapping[Piece, int], *, zero_counts: bool) -> Piece | None:
    """The piece with the highest count that no other shares."""
    holders = Counter(counts.values())
    alone = [piece for piece, n in counts.items() if holders[n] == 1 and (n or zero_counts)]
    return max(alone, key=counts.__getitem__, default=None)


class Round:
    """What is public is told by piece, in an order that owes nothing to who owns which."""

    def __init__(self, table: StarTable, closing: Closing, scribe: Scribe) -> None:
        self.table = table
        self.state = table.state
        self.scribe = scribe
        self.name = table.options.name
        self.stopped = STOP in closing.decision
        self.moves = dict.fromkeys(table.seats, RoundMove()) | closing.of(RoundMove)
        self.board = {p: self.state.board[p] for p in PIECES if p in self.state.board}
        self.places = dict(self.state.places)
        self.quiet = self.state.quiet

    def resolve(self) -> Next[State]:
        if self.state.round > 1:
            self._movement()
        if why := self._why_it_ends():
            self.scribe.note("end", why)
            self.places |= dict.fromkeys(self.board, len(self.board))
            return ending.settle(self.table, self._leave({}), self.scribe)
        state = self._leave(self._tokens())
        return Next(state, f"round-{state.round}")

    def _movement(self) -> None:
        for zone, key in ZONE_KEYS.items():
            piece = self.state.movers.get(key)
            if piece in self.board:
                self._move(piece, zone)
            elif piece:
                text = f"{self.name(piece)} was removed before move {zone}, which is lost"
                self.scribe.note("lost-move", text, data={"piece": piece, "zone": zone})
        removed = len(self.board) < len(self.state.board)
        self.quiet = 0 if removed else self.quiet + 1
        if removed and self.table.options.rules.fallen_owners_meet:
            self._introduce_the_fallen()

    def _move(self, piece: Piece, zone: Zone) -> None:
        trip = self._route(piece, zone).trip(self.board[piece], zone)
        self.board[piece] = trip.ends
        text = (
            f"{self.name(piece)} moved {counted(zone, 'step')} on {trip.route}, "
            f"from {trip.path[0]} to {trip.lands}, and faces {trip.ends[1]}"
        )
        data = {"piece": piece, "zone": zone, "route": trip.route, "path": trip.path}
        self.scribe.note("move", text, data=data | {"ends": trip.ends})
        for other, stance in list(self.board.items()):
            if other != piece and stance[0] == trip.lands:
                self._remove(other, piece, zone)

    def _route(self, piece: Piece, zone: Zone) -> Route:
        owner = self.state.owners[piece]
        if route := star.named(self.moves[owner].routes.get(ZONE_KEYS[zone], "")):
            return route
        route = star.default_route(self.board[piece])
        self.scribe.default(owner, f"{owner} had no route for move {zone}, so it was {route.name}")
        return route

    def _remove(self, piece: Piece, by: Piece, zone: Zone) -> None:
        place = self.places[piece] = len(self.board)
        point = self.board.pop(piece)[0]
        name = self.name(piece)
        text = f"{self.name(by)} removed {name} on {point}, and {name} is {ordinal(place)}"
        data = {"piece": piece, "by": by, "zone": zone, "point": point, "place": place}
        self.scribe.note("removal", text, data=data)
        self.scribe.points(self.state.owners[by], REMOVAL_POINTS, "removal", f"Removed {name}")

    def _introduce_the_fallen(self) -> None:
        fallen = {piece: self.state.owners[piece] for piece in PIECES if piece in self.places}
        owners = listing(f"{seat} ({self.name(piece)})" for piece, seat in fallen.items())
        told = self.table.in_seat_order(fallen.values())
        self.scribe.fact("fallen", fallen, f"Owners of removed pieces: {owners}", to=told)

    def _why_it_ends(self) -> str | None:
        left = listing(map(self.name, self.board))
        if len(self.board) == 1:
            return f"{left} is the last piece left, and is 1st"
        sharing = f"{left} share {ordinal(len(self.board))} place"
        if len(self.board) == 2 and self.quiet >= QUIET_MOVEMENTS:
            return f"No piece was removed in {QUIET_MOVEMENTS} Movements, so {sharing}"
        if self.state.round == self.table.options.max_rounds:
            return f"This was the last round allowed, so {sharing}"
        return f"The host stopped the match, so {sharing}" if self.stopped else None

    def _tokens(self) -> dict[ZoneKey, Piece]:
        placed = Counter(each for seat in self.table.seats for each in self._placements(seat))
        movers = {}
        for zone, key in ZONE_KEYS.items():
            counts = {piece: placed[Placement(token=piece, zone=zone)] for piece in self.board}
            text = f"Zone {zone}: " + ", ".join(f"{self.name(p)} {n}" for p, n in counts.items())
            self.scribe.note("counts", text, data={"zone": zone, "counts": counts})
            if winner := zone_winner(counts, zero_counts=self.table.options.zero_counts):
                movers[key] = winner
        return movers

    def _placements(self, seat: Seat) -> tuple[Placement, ...]:
        sent = self.moves[seat].tokens
        tokens = sent or tuple(
            Placement(token=token, zone=self._default_zone(seat, index))
            for index, token in enumerate(self.state.hands[seat])
        )
        where = listing(f"{self.name(each.token)} in zone {each.zone}" for each in tokens)
        if not sent:
            how = default_placement(self.table.options.rules)
            self.scribe.default(seat, f"{seat} had no placement, so their tokens went to {how}")
        self.scribe.note("tokens", f"{seat} played {where}", to=(seat,), seat=seat, data=tokens)
        return tokens

    def _default_zone(self, seat: Seat, index: int) -> Zone:
        if zone := self.table.options.rules.default_zone:
            return zone
        zones = {str(zone): zone for zone in ZONES}
        draw = f"{self.table.phase}/zone/{seat}/{index + 1}"
        return zones[self.scribe.chance.pick(draw, list(zones), to=(seat,))]

    def _leave(self, movers: dict[ZoneKey, Piece]) -> State:
        """Says how the round leaves things. A removed piece's tokens leave the game here."""
        state, name, fact = self.state, self.name, self.scribe.fact
        stances = ", ".join(f"{name(p)} on {s[0]} facing {s[1]}" for p, s in self.board.items())
        fact("board", self.board, f"The board: {stances}")
        places = dict(sorted(self.places.items(), key=lambda p: (-p[1], PIECES.index(p[0]))))
        placed = ", ".join(f"{name(piece)} {ordinal(place)}" for piece, place in places.items())
        fact("places", places, f"Places: {placed or 'none yet'}")
        won = ", ".join(f"{name(piece)} moves {zone}" for zone, piece in movers.items())
        fact("movers", movers, f"Next Movement: {won or 'none'}")
        played = Counter(state.played) + Counter(t for hand in state.hands.values() for t in hand)
        return state.model_copy(
            update={
                "round": state.round + 1,
                "board": self.board,
                "places": places,
                "movers": movers,
                "quiet": self.quiet,
                "hands": {},
                "pool": {piece: state.pool.get(piece, 0) for piece in self.board},
                "played": {piece: played[piece] for piece in self.board},
            }
        )
