"""Running an episode: pairing its Death Match, eliminating, and entering results by hand."""

from pydantic import Field

from application.callers import Caller
from application.ports import Stamper
from application.season.door import Door
from application.season.store import SeasonStore
from domain.errors import Conflict, Invalid
from domain.game.rulings import Words
from domain.log import hashing
from domain.model import Model, Seat
from domain.names import Name
from domain.season.effect import SeasonEffect
from domain.season.entered import EnteredResult, Seats
from domain.season.episodes import line_up
from domain.season.season import Season
from domain.season.tally import Tally
from domain.season.terms import Stage, Terms
from projections.season.now import match_view
from projections.season.views import SeasonMatch


class OpponentChoice(Model):
    opponent: Seat
    player: Seat | None = Field(
        default=None, description="For a host: who meets them. By default, the lone candidate"
    )


class MatchElsewhere(EnteredResult):
    title: Name
    stage: Stage = "main_match"
    players: Seats = Field(default=(), description="By default all who remain, or the pair")
    season: Terms = Terms()


class ResultCorrection(EnteredResult):
    """The whole result as it should have been."""

    reason: Words | None = Field(default=None, description="For hosts only. A preview needs none")
    digest: str | None = Field(default=None, description="From a preview")
    season: Terms = Terms()


class ResultPreview(Model):
    season: SeasonEffect
    digest: str


class Episodes:
    def __init__(self, store: SeasonStore, door: Door, stamp: Stamper) -> None:
        self._store = store
        self._door = door
        self._stamp = stamp

    def pick_opponent(self, caller: Caller, season_id: str, choice: OpponentChoice) -> None:
        actor = self._door.either(caller, season_id, choice.player)
        with self._store.editing(season_id) as season:
            season.pair(choice.opponent, choice.player, self._stamp(actor))

    def eliminate(self, caller: Caller, season_id: str, player: Seat) -> None:
        """With no Death Match."""
        host = self._door.host(caller, season_id)
        with self._store.editing(season_id) as season:
            season.leave(player, "eliminated", self._stamp(host))

    def enter_result(self, caller: Caller, season_id: str, played: MatchElsewhere) -> SeasonMatch:
        stamp = self._stamp(self._door.host(caller, season_id))
        seats, named = played.players, played.elimination_candidates + played.winners
        if not seats and played.stage == "death_match" and len(named) == 2:
            seats = named
        with self._store.editing(season_id) as season:
            seated = line_up(season.state, seats, played.stage, for_two=False)
            tally = played.tally(seated.seats, seated.stage)
            contest = season.begin_match(seated, played.title, None, stamp, secret_garnets=False)
            season.rule(contest.number, tally, {}, played.season, None, stamp)
        return match_view(season.state.contest(contest.number))

    def preview_correction(
        self, caller: Caller, season_id: str, number: int, correction: ResultCorrection
    ) -> ResultPreview:
        self._door.host(caller, season_id)
        season = self._store.copy_of(season_id)
        return _preview(season, number, _corrected(season, number, correction))

    def correct_result(
        self, caller: Caller, season_id: str, number: int, correction: ResultCorrection
    ) -> SeasonMatch:
        host = self._door.host(caller, season_id)
        if not correction.reason:
            raise Invalid("reason_required", "Give the correction a 'reason', for hosts only.")
        with self._store.editing(season_id) as season:
            tally = _corrected(season, number, correction)
            if correction.digest not in (None, _preview(season, number, tally).digest):
                detail = "This would no longer do what that preview showed. Preview it again."
                raise Conflict("stale_preview", detail)
            season.rule(number, tally, {}, correction.season, correction.reason, self._stamp(host))
        return match_view(season.state.contest(number))


def _corrected(season: Season, number: int, correction: ResultCorrection) -> Tally:
    contest = season.state.contest(number)
    if contest.game:
        detail = f"{contest.name} was played here. Correct it with a ruling on {contest.game}."
        raise Conflict("played_here", detail)
    return correction.tally(contest.seats, contest.stage)


def _preview(season: Season, number: int, tally: Tally) -> ResultPreview:
    effect, was = season.effect(number, tally, {}), season.state.contest(number).tally
    digest = hashing.sha256([each.model_dump(mode="json") for each in (was, tally, effect)])
    return ResultPreview(season=effect, digest=digest)
