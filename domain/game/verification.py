"""Checks a game's log against the rules: which command each event begins, and who may give it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from domain.errors import Invalid
from domain.game import acting, attaching, events, settings, timing
from domain.game.format1.game import OldGame
from domain.game.game import Game, Pins
from domain.game.recalculation import Recalculations
from domain.game.setup import set_up
from domain.log.archive import Sealed, Unsound
from domain.log.event import Event, Stamp
from domain.log.verification import LogVerifier
from domain.model import Json, Seat
from domain.remarks.events import RemarkMade
from domain.rules.match import Catalogue

NO_PART_OF_PLAY = (events.PictureAttached.TOPIC, events.PictureTakenBack.TOPIC, RemarkMade.TOPIC)
"""No outcome turns on these, so a proof seals all their fields."""
_ZONE_SHIFTS = {
    timedelta(days=days, minutes=minutes) for days in (-1, 0, 1) for minutes in (-60, -30, 30, 60)
}
"""What a change of a zone's rules does to a daily deadline, which may then fall on another day."""
_STAND_INS: dict[str, Json] = {
    events.MoveSubmitted.TOPIC: {"text": None},
    events.ActionTaken.TOPIC: {"text": None},
    events.ActionAnswered.TOPIC: {"text": ""},
    events.RulingIssued.TOPIC: {"reason": "", "answers": [], "typed": []},
}


class GameVerifier(LogVerifier[Game]):
    def __init__(self, game_id: str, log: Sequence[Sealed], rules: Catalogue) -> None:
        super().__init__(game_id, log)
        self._rules = rules
        self.calculations = Recalculations.of_log(log)
        self.shifted: list[int] = []
        """The positions of daily deadlines that were set under other rules for their zone."""
        self._to_be_replaced: dict[Seat, Sealed] = {}
        # With the answers sealed, a dispute that is open to its author would seem unanswered.
        self._disputes_sealed = any({"answers", "dispute"} & each.sealed.keys() for each in log)
        self._has_old_rulings = (events.RulingIssued.TOPIC, 1) in (
            (e.topic, e.version) for e in log
        )

    def run(self) -> Game:
        game = super().run()
        self._check_none_to_be_replaced()
        return game

    def take(self, sealed: Sealed) -> None:
        game = self.aggregate
        if game and self._passes_unread(game, sealed):
            game.version += 1
            return
        if sealed.topic == events.MoveSubmitted.TOPIC:
            self._to_be_replaced.pop(str(sealed.data.get("seat")), None)
        elif sealed.topic in events.READ_THE_MOVES:
            self._check_none_to_be_replaced()
        elif sealed.topic == events.ResolutionFailed.TOPIC and game and game.state.progress.closed:
            self.expected = [[self.read(sealed)]]  # The rules raised then, whatever they do now.
        super().take(sealed)
        if game is None and self.aggregate and self._has_old_rulings:
            self.aggregate = OldGame.of(self.aggregate)

    def read(self, sealed: Sealed, stand_ins: Json | None = None) -> Event:
        return super().read(sealed, _STAND_INS.get(sealed.topic or ""))

    def difference(self, recorded: Event, expected: Event) -> str | None:
        """Governments change their clocks, so a server may have had other rules for a zone."""
        then, now = (getattr(each, "deadline", None) for each in (recorded, expected))
        is_daily = self.aggregate and self.aggregate.state.setup.pace.daily_at
        by_pace = is_daily and isinstance(recorded, events.PhaseOpened | events.RulingIssued)
        if not (by_pace and then and now and then - now in _ZONE_SHIFTS):
            return super().difference(recorded, expected)
        if not (
            fault := super().difference(recorded, expected.model_copy(update={"deadline": then}))
        ):
            self.shifted.append(recorded.originator_version)
        return fault

    def compared(self, event: Event) -> Json:
        data = {key: value for key, value in event.data().items() if key != "method"}
        return _without_words_of_defaults(data) if self._has_old_rulings else data

    def deciders(self, aggregate: Game, event: Event, version: int) -> list[Game]:
        """Play after a ruling of format 1 was decided by that format, until Dealer's upgrade."""
        if not isinstance(aggregate, OldGame):
            is_old = isinstance(event, events.RulingIssued) and event.method == 1
            return [] if is_old else [aggregate.copy()]
        old = [aggregate.copy()] * all(each.event.method == 1 for each in aggregate.state.rulings)
        if isinstance(event, events.RulingIssued):
            return [*old] if event.method == 1 else [aggregate.as_today()]
        return [aggregate.as_today(), *old]

    def create(self, event: Event, stamp: Stamp) -> Game:
        if not isinstance(event, events.GameCreated):
            raise Invalid("not_created", "A game must begin with its creation.")
        _check_author(event)
        given = event.setup.model_dump(exclude={"match", "seats", "rules_version", "pace", "names"})
        match = self._rules.get(event.setup.match, event.setup.rules_version)
        return Game.create(
            self.id,
            set_up(match, event.setup.seats, pace=event.setup.pace, **given),
            event.seed,
            self._rules,
            stamp,
            seed_chosen_by_host=event.seed_chosen_by_host,
            pins=self._pins(event),
        )

    def give_again(self, aggregate: Game, event: Event, stamp: Stamp) -> None:
        _check_author(event, in_season=aggregate.state.setup.season is not None)
        game, rules = aggregate, self._rules
        game.state = replace(game.state, calculations=self.calculations)
        pins = self._pins(event) if event.timestamp == game.state.created_at else {}
        match event:
            case events.MoveSubmitted():
                game.submit(event.seat, event.phase, event.move, rules, stamp, text=event.text)
            case events.ActionTaken(seat=seat, phase=phase):
                acting.act(game, seat, phase, event.name, event.move, rules, stamp, text=event.text)
            case events.ActionAnswered():
                acting.reply(game, event.phase, event.action, event.text, stamp)
            case events.LockedIn():
                game.lock_in(event.seat, event.phase, event.locked, stamp)
            case events.PhaseClosed() if event.by.role == "dealer":
                game.close_if_due(rules, stamp)
            case events.PhaseClosed():
                game.close(event.phase, event.decision, rules, stamp, pins=pins)
            case events.PhaseScored():
                game.score(event.phase, event.scores, rules, stamp)
            case events.PhaseResolved() if game.state.is_stalled:
                game.close(event.phase, {}, rules, stamp)
            case events.OutcomePublished():
                game.publish(event.phase, rules, stamp, pins=pins)
            case events.DecisionPlanned():
                game.plan_decision(event.phase, event.decision, rules, stamp)
            case events.DowntimeAllowed():
                timing.allow_for_downtime(game, event.since, stamp)
            case events.DeadlineFixed():
                timing.set_deadline(game, event.phase, event.deadline, stamp)
            case events.DeadlineMoved():
                timing.move_deadline(game, event.phase, event.deadline, stamp)
            case events.Paused():
                timing.pause(game, stamp)
            case events.Resumed():
                timing.resume(game, stamp)
            case events.PaceChanged():
                timing.change_pace(game, event.pace, stamp)
            case events.AliasesChanged():
                settings.change_aliases(game, event.aliases, stamp)
            case events.NamesCorrected():
                settings.correct_names(game, event.names, stamp)
            case events.TitleCorrected():
                settings.correct_title(game, event.title, stamp)
            case events.ReviewSet():
                settings.set_review(game, event.review, stamp)
            case events.ArchiveSet():
                _check_cause(event, game)
                settings.set_archived(game, event.cause, stamp)
            case events.AbsenceChanged() if game.state.setup.season:
                settings.set_absent(game, event.absent, stamp)
            case events.GarnetsTransferred(adjustment=moved):
                game.transfer(moved.seat, int(moved.amount), moved.text, rules, stamp)
            case events.DisputeRaised():
                game.dispute(event.seat, event.phase, event.text, stamp)
            case events.RulingIssued():
                said = {"reason": event.reason, "notice": event.notice, "answers": event.answers}
                ruling = event.ruling.model_copy(update=said)
                game.record_ruling(ruling, rules, stamp, event.typed).check_settled()
            case events.PictureAttached(picture=picture, phase=phase, image=image):
                attaching.attach(game, picture, phase, event.audience, event.caption, image, stamp)
            case events.PictureTakenBack():
                attaching.take_back(game, event.picture, event.phase, stamp)
            case RemarkMade():
                game.conversation().say_again(event, stamp)
            case events.DeclaredFinal():
                game.declare_final(event.reveal, stamp)

    def _passes_unread(self, game: Game, sealed: Sealed) -> bool:
        if sealed.topic == events.DisputeRaised.TOPIC:
            return self._disputes_sealed
        if sealed.topic in NO_PART_OF_PLAY:
            return not sealed.data
        if sealed.topic == events.MoveSubmitted.TOPIC and "move" in sealed.sealed:
            seat, progress = str(sealed.data.get("seat")), game.state.progress
            self._to_be_replaced[seat] = sealed
            others = {each: move for each, move in progress.moves.items() if each != seat}
            game.state = replace(game.state, progress=replace(progress, moves=others))
            return True
        return False

    def _check_none_to_be_replaced(self) -> None:
        for hidden in self._to_be_replaced.values():
            raise Unsound("its move is sealed, yet no later one replaced it.", hidden)

    def _pins(self, after: Event) -> Pins:
        """The host's draws in the phase that opens next. Only a creating script can pin any."""
        for sealed in self.log[after.originator_version : after.originator_version + 3]:
            if sealed.topic == events.PhaseOpened.TOPIC:
                opened = self.read(sealed)
                draws = opened.opening.draws if isinstance(opened, events.PhaseOpened) else ()
                return {d.name: d.result[0] for d in draws if d.source == "host" and d.result}
        return {}


def _check_author(event: Event, *, in_season: bool = False) -> None:
    """Of an event that begins a command. Those that follow from it are compared whole."""
    may = event.by.role == "host"
    match event:
        case (
            events.MoveSubmitted()
            | events.ActionTaken()
            | events.LockedIn()
            | events.DisputeRaised()
        ):
            by_its_player = (event.by.role, event.by.name) == ("player", event.seat)
            may = by_its_player or (may and not isinstance(event, events.LockedIn))
        case events.PhaseClosed() | events.PhaseResolved() | events.OutcomePublished():
            may = event.by.role != "player"
        case events.DowntimeAllowed():
            may = event.by.role == "dealer"
        case events.GarnetsTransferred() | events.AbsenceChanged() | RemarkMade():
            may = True
        case events.NamesCorrected() | events.ArchiveSet() if in_season:
            may = event.by.role == "dealer"
    if not may:
        raise Invalid("wrong_author", f"{event.by.name} could not have done that.")


def _check_cause(event: events.ArchiveSet, game: Game) -> None:
    if event.cause and (event.cause == "host") == bool(game.state.setup.season):
        raise Invalid("wrong_cause", "A season archives its own games, and no others.")


def _without_words_of_defaults(data: Json) -> Json:
    """Format 1 worded the default for a move that was set aside as if none had been sent."""

    def bare(value: object) -> object:
        if isinstance(value, dict):
            return _without_words_of_defaults(value)
        return [bare(each) for each in value] if isinstance(value, list) else value

    is_default = data.get("kind") == "default"
    return {key: bare(value) for key, value in data.items() if not (is_default and key == "text")}
