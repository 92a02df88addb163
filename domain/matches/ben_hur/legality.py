"""Which moves a round allows."""

from domain.errors import IllegalMove
from domain.matches.ben_hur import star
from domain.matches.ben_hur.editions import ZONES, Zone
from domain.matches.ben_hur.model import ZONE_KEYS, RoundMove, StarTable, ZoneKey
from domain.matches.ben_hur.options import Options
from domain.matches.ben_hur.star import Route, Stance
from domain.model import Json, Seat
from domain.prose import listing

_SHOWN = 20


def legal_routes(options: Options, stance: Stance) -> list[Route]:
    return [route for route in options.routes if route.allows(stance)]


def choices(table: StarTable, seat: Seat) -> Json:
    """`routes` holds, for each move won, the routes from every stance that it might start in.

    The first move starts at `stance`, and each later one where the route before it `ends`.
    """
    state = table.state
    piece = state.piece_of(seat)
    routes = {}
    starts = {state.board[piece]} if piece in state.board else set()
    for zone in state.moves_won(piece):
        offers = {start: _offers(table.options, start, zone) for start in sorted(starts)}
        routes[ZONE_KEYS[zone]] = offers
        starts = {offer["ends"] for each in offers.values() for offer in each}
    return {
        "piece": piece,
        "stance": state.board.get(piece),
        "place": state.places.get(piece),
        "hand": list(state.hands[seat]),
        "zones": list(ZONES),
        "routes": routes,
    }


def check(table: StarTable, seat: Seat, move: RoundMove) -> None:
    if not _places_the_hand(table, seat, move):
        hand = listing(table.state.hands[seat])
        raise IllegalMove(f"Place exactly the two tokens in your hand: {hand}.")
    if faults := _route_faults(table, seat, move):
        raise IllegalMove(next(iter(faults.values())))


def mend(table: StarTable, seat: Seat, move: RoundMove) -> RoundMove:
    faults = _route_faults(table, seat, move)
    return RoundMove(
        tokens=move.tokens if _places_the_hand(table, seat, move) else None,
        routes={key: route for key, route in move.routes.items() if key not in faults},
    )


def _offers(options: Options, stance: Stance, zone: Zone) -> list[Json]:
    default = star.default_route(stance)
    return [
        {
            "route": route.name,
            "shape": route.shape,
            "path": list(trip.path),
            "lands": trip.lands,
            "ends": trip.ends,
            "default": route == default,
        }
        for route in legal_routes(options, stance)
        for trip in [route.trip(stance, zone)]
    ]


def _places_the_hand(table: StarTable, seat: Seat, move: RoundMove) -> bool:
    if move.tokens is None:
        return True
    return sorted(each.token for each in move.tokens) == sorted(table.state.hands[seat])


def _route_faults(table: StarTable, seat: Seat, move: RoundMove) -> dict[ZoneKey, str]:
    """Why each illegal route is so. The routes after one are judged from where its default ends."""
    state, piece = table.state, table.state.piece_of(seat)
    faults = {
        key: f"Your piece did not win move {key}, so you cannot name a route for it."
        for key in sorted(move.routes)
        if state.movers.get(key) != piece
    }
    stance = state.board.get(piece, "")
    for zone in state.moves_won(piece):
        key, route = ZONE_KEYS[zone], star.default_route(stance)
        if key in move.routes:
            try:
                route = _route_from(table.options, stance, key, move.routes[key])
            except IllegalMove as fault:
                faults[key] = fault.detail
        stance = route.trip(stance, zone).ends
    return faults


def _route_from(options: Options, stance: Stance, key: ZoneKey, corners: str) -> Route:
    route, legal = star.named(corners), legal_routes(options, stance)
    if route is None:
        why = f"No route has the corners '{corners[:_SHOWN]}'."
    elif route in legal:
        return route
    elif route not in options.routes:
        why = f"{route.name} is a concave pentagon, and this game does not allow those."
    else:
        why = f"The step from {stance[0]} to {stance[1]} is not on {route.name}."
    raise IllegalMove(
        f"{why} Move {key} starts on {stance[0]} facing {stance[1]}, "
        f"so choose {listing((each.name for each in legal), 'or')}."
    )
