"""Which moves a round allows."""

from domain.errors import IllegalMove
from domain.matches.highs_and_lows.model import (
    ACTIONS,
    SPECIAL_PRICE,
    Action,
    Dodge,
    LifeTable,
    Predict,
    Rise,
    RoundMove,
)
from domain.model import Json, Seat
from domain.prose import listing


def living(table: LifeTable) -> list[Seat]:
    return [seat for seat in table.seats if seat not in table.state.died_in]


def open_targets(table: LifeTable, seat: Seat, action: Action) -> list[Seat]:
    last = table.state.last_targets.get(seat, {}).get(action)
    return [target for target in table.seats if target != last]


def special_price(table: LifeTable, seat: Seat) -> int:
    return SPECIAL_PRICE if seat in table.state.used_special else 0


def choices(table: LifeTable, seat: Seat) -> Json:
    alive = seat not in table.state.died_in
    price = special_price(table, seat)
    specials = ["dodge" if alive else "rise", "predict"] if price <= table.garnets[seat] else []
    can_act = alive or "rise" in specials
    return {
        "alive": alive,
        **{action: open_targets(table, seat, action) if can_act else [] for action in ACTIONS},
        "haunt": [] if alive else living(table),
        "specials": specials,
        "special_price": price,
        "predict": {
            "player": [other for other in table.seats if other != seat],
            "action": list(ACTIONS),
            "target": list(table.seats),
        },
    }


def check(table: LifeTable, seat: Seat, move: RoundMove) -> int:
    table.check_players(move.stab, move.heal, move.mourn, move.haunt)
    alive = seat not in table.state.died_in
    _check_special(table, seat, move, alive)
    if alive or isinstance(move.special, Rise):
        _check_actions(table, seat, move)
    elif move.targets():
        raise IllegalMove("You are Dead, so you cannot stab, heal or mourn unless you Rise.")
    elif move.haunt in table.state.died_in:
        raise IllegalMove(f"You cannot Haunt {move.haunt}, who starts this round Dead.")
    return special_price(table, seat) if move.special else 0


def _check_special(table: LifeTable, seat: Seat, move: RoundMove, alive: bool) -> None:
    match move.special:
        case Dodge() if not alive:
            raise IllegalMove("You are Dead, so you cannot Dodge.")
        case Rise() if alive:
            raise IllegalMove("You are Alive, so you cannot Rise.")
        case Predict(player=player, target=target):
            table.check_players(player, target)
            if player == seat:
                raise IllegalMove("Predict another player's action, not your own.")


def _check_actions(table: LifeTable, seat: Seat, move: RoundMove) -> None:
    targets = move.targets()
    if move.haunt is not None:
        raise IllegalMove("Only a player who is Dead, and does not Rise, can Haunt.")
    if missing := [action for action in ACTIONS if action not in targets]:
        raise IllegalMove(f"Name a target for all three actions. Missing: {listing(missing)}.")
    if len(set(targets.values())) < len(ACTIONS):
        raise IllegalMove("Stab, heal and mourn need three different targets.")
    for action, target in targets.items():
        if target not in open_targets(table, seat, action):
            raise IllegalMove(f"You cannot {action} {target} two rounds running.")
