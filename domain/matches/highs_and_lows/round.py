"""Resolves one round, in the rule book's steps."""

from domain.matches.highs_and_lows import legality, scoring
from domain.matches.highs_and_lows.model import (
    ACTIONS,
    ORDERS,
    Action,
    Dodge,
    LifeTable,
    Predict,
    Rise,
    RoundMove,
    State,
    Targets,
)
from domain.matches.highs_and_lows.scoring import Score
from domain.model import Seat
from domain.prose import listing
from domain.rules.audience import PUBLIC, Audience
from domain.rules.scribe import Scribe

_DID = {"stab": "stabbed", "heal": "healed", "mourn": "mourned"}


class Round:
    def __init__(self, table: LifeTable, sent: dict[Seat, RoundMove], scribe: Scribe) -> None:
        self.table = table
        self.scribe = scribe
        self.number = table.state.round
        self.moves = {s: sent[s] if s in sent else self._default(s) for s in table.seats}
        self.targets = {seat: move.targets() for seat, move in self.moves.items()}
        self.died_in = dict(table.state.died_in)
        self.never_alive = set(self.died_in)
        self.scores: dict[tuple[Seat, Action], Score] = {}

    def resolve(self) -> State:
        self._declare_specials()
        for action in ORDERS[self.number]:
            self._act(action)
        self._score_dodges()
        self._score_predictions()
        self._score_the_dead()
        self._score_haunts()
        dead = self.table.in_seat_order(self.died_in)
        self.scribe.fact("dead", dead, f"Dead at the end of the round: {listing(dead)}")
        specials = [seat for seat, move in self.moves.items() if move.special]
        return State(
            round=self.number + 1,
            died_in={seat: self.died_in[seat] for seat in dead},
            last_targets=self.targets,
            used_special=self.table.in_seat_order([*self.table.state.used_special, *specials]),
        )

    def _default(self, seat: Seat) -> RoundMove:
        table = self.table
        if table.options.on_miss == "nothing":
            self.scribe.default(seat, f"{seat} had no move, and did nothing")
            return RoundMove()
        self.scribe.default(seat, f"{seat} had no move, so one was drawn at random")
        if seat in table.state.died_in:
            living = legality.living(table)
            return RoundMove(haunt=self._draw(seat, "haunt", living) if living else None)
        drawn: Targets = {}
        for action in ACTIONS:
            free = [
                t for t in legality.open_targets(table, seat, action) if t not in drawn.values()
            ]
            drawn[action] = self._draw(seat, action, free)
        return RoundMove.model_validate(drawn)

    def _draw(self, seat: Seat, action: str, targets: list[Seat]) -> Seat:
        return self.scribe.chance.pick(f"{self.table.phase}/{action}/{seat}", targets, to=(seat,))

    def _declare_specials(self) -> None:
        for seat, move in self.moves.items():
            match move.special:
                case None:
                    continue
                case Rise():
                    text = f"{seat} Rose from the Dead"
                    self._revive(seat)
                case Dodge():
                    text = f"{seat} Dodged"
                case Predict(player=player, action=action, target=target):
                    text = f"{seat} Predicted that {player} would {action} {target}"
            self.scribe.note("special", text, seat=seat, data=move.special)
            if price := legality.special_price(self.table, seat):
                self.scribe.garnets(seat, -price, "special", "Paid for another special")

    def _act(self, action: Action) -> None:
        """All uses of one action are judged on how things stood before any of them."""
        uses = self._uses(action)
        for seat, target in uses.items():
            self.scribe.note(action, f"{seat} {_DID[action]} {target}", seat=seat, data=target)
            score = self.scores[seat, action] = self._score(action, target)
            self.scribe.points(seat, score.points, action, score.reason)
        for target in self.table.in_seat_order(uses.values()):
            if action == "stab" and target not in self.died_in and not self._dodging(target):
                self.died_in[target] = self.number
                self.scribe.note("death", f"{target} died", seat=target)
            elif action == "heal" and target in self.died_in:
                self._revive(target)
                self.scribe.note("revival", f"{target} came back to life", seat=target)

    def _score(self, action: Action, target: Seat) -> Score:
        age = self.number - self.died_in[target] if target in self.died_in else None
        if action == "heal":
            return scoring.heal(target, age)
        if action == "mourn":
            return scoring.mourn(target, age)
        order = ORDERS[self.number]
        heals_follow = order.index("heal") > order.index("stab")
        saved = heals_follow and target in self._uses("heal").values()
        return scoring.stab(target, age, dodging=self._dodging(target), ends_dead=not saved)

    def _score_dodges(self) -> None:
        stabbed = list(self._uses("stab").values())
        for seat in filter(self._dodging, self.table.seats):
            score = scoring.dodge(stabbed.count(seat))
            self.scribe.points(seat, score.points, "dodge", score.reason)

    def _score_predictions(self) -> None:
        taken: set[tuple[Seat, Action]] = set()
        for seat, move in self.moves.items():
            if not isinstance(guess := move.special, Predict):
                continue
            claim = f"that {guess.player} would {guess.action} {guess.target}"
            if self.targets[guess.player].get(guess.action) != guess.target:
                self.scribe.points(seat, -1, "predict", f"Wrongly Predicted {claim}")
                continue
            points = self.scores[guess.player, guess.action].points
            self.scribe.points(seat, points, "predict", f"Rightly Predicted {claim}")
            if (guess.player, guess.action) not in taken:
                taken.add((guess.player, guess.action))
                reason = f"The {guess.action} was Predicted, so its points moved"
                self.scribe.points(guess.player, -points, "predicted", reason)

    def _score_the_dead(self) -> None:
        for seat in self.table.in_seat_order(self.never_alive):
            score = scoring.stay_dead(self.number - self.died_in[seat])
            self.scribe.points(seat, score.points, "dead", score.reason)

    def _score_haunts(self) -> None:
        """Only the living are Haunted and only the Dead Haunt, so no Haunt feeds another."""
        for seat, move in self.moves.items():
            if move.haunt is None:
                continue
            told: Audience = PUBLIC if self.table.options.reveal_haunts else (seat,)
            text = f"{seat} Haunted {move.haunt}"
            self.scribe.note("haunt", text, to=told, seat=seat, data=move.haunt)
            earned = self.scribe.totals[move.haunt] - self.table.totals[move.haunt]
            reason = f"Haunted {move.haunt}, for half of their points this round"
            self.scribe.points(seat, earned / 2, "haunt", reason)

    def _uses(self, action: Action) -> dict[Seat, Seat]:
        return {seat: named[action] for seat, named in self.targets.items() if action in named}

    def _dodging(self, seat: Seat) -> bool:
        return isinstance(self.moves[seat].special, Dodge)

    def _revive(self, seat: Seat) -> None:
        del self.died_in[seat]
        self.never_alive.discard(seat)
