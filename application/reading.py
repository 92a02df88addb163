"""Looking at a game. Everything here comes from view tables or the log, and loads no aggregate."""

from dataclasses import dataclass

from application.access import Access
from application.callers import Caller, Visitor, require_host
from application.ports import Attempts, GameIndex, Records, ViewTables
from domain.errors import Forbidden, Invalid, NotFound
from domain.game.events import MoveSubmitted
from domain.game.setup import read_options
from domain.model import PhaseId, Seat
from domain.names import check_seated
from domain.rules.audience import SPECTATOR, Viewer
from domain.rules.match import Catalogue
from projections import rows
from projections.audit import Audit, audit
from projections.comparison import Comparison, compare
from projections.replay import Explanation, Replay, explanation, replay, scene
from projections.report import Report, report
from projections.sight import Chronicle, Sight
from projections.views import HostView, PlayerView, PublicView

PUBLIC_EYE = "public"
SEAT_PREFIX = "seat:"


@dataclass(frozen=True)
class Lens:
    revision: int | None = None
    eye: str | None = None
    """For a host: a player's name or `public`. `seat:public` is a player of that name."""


class Reading:
    def __init__(
        self,
        access: Access,
        views: ViewTables,
        index: GameIndex,
        records: Records,
        attempts: Attempts,
        rules: Catalogue,
    ) -> None:
        self._access = access
        self._views = views
        self._index = index
        self._records = records
        self._attempts = attempts
        self._rules = rules

    def games(self, caller: Caller, offset: int = 0, limit: int = 100) -> list[rows.GameSummary]:
        return self._index.hosted_by(require_host(caller).id, offset=offset, limit=limit)

    def now_json(self, visitor: Visitor, eye: str | None = None) -> str:
        reader = rows.reader_of(self._viewer(visitor, eye))
        return rows.joined(self._views.read(visitor.game_id, reader))

    def now(self, visitor: Visitor, eye: str | None = None) -> PublicView:
        viewer = self._viewer(visitor, eye)
        shape = HostView if viewer.is_host else PlayerView if viewer.seat else PublicView
        return shape.model_validate_json(self.now_json(visitor, eye))

    def host_view(self, visitor: Visitor) -> HostView:
        visitor.as_host()
        return HostView.model_validate_json(self.now_json(visitor))

    def sight(self, visitor: Visitor, lens: Lens) -> Sight:
        chronicle = self._chronicle(visitor.game_id, lens.revision)
        return Sight(chronicle.setup, chronicle.revision, self._viewer(visitor, lens.eye))

    def replay(self, visitor: Visitor, phase: PhaseId, lens: Lens) -> Replay:
        return replay(self.sight(visitor, lens), phase)

    def explanation(self, visitor: Visitor, seat: Seat | None, lens: Lens) -> Explanation:
        visitor.as_either()
        sight = self.sight(visitor, lens)
        seat = seat or sight.viewer.seat
        if seat is None:
            raise Invalid("player_required", "Say whose score to explain, with 'player'.")
        return explanation(sight, seat)

    def audit(self, visitor: Visitor, phase: PhaseId, lens: Lens) -> Audit:
        visitor.as_either()
        game_id, sight = visitor.game_id, self.sight(visitor, lens)
        sight.phase(phase)
        logged = (r.event(game_id) for r in self._records.read(game_id, topic=MoveSubmitted.TOPIC))
        submissions = [event for event in logged if isinstance(event, MoveSubmitted)]
        attempts = self._attempts.of(game_id, phase, sight.viewer.seat)
        return audit(sight, phase, submissions, attempts, _receipts(self.now(visitor, lens.eye)))

    def report(self, visitor: Visitor, revision: int | None = None) -> Report:
        visitor.as_host()
        return report(self._chronicle(visitor.game_id, revision))

    def changes(
        self, visitor: Visitor, old: int | None, new: int | None, eye: str | None = None
    ) -> Comparison:
        """The earlier revision is taken as it ended and the later as it began, so that what
        is compared is the rulings' work and not the play that followed."""
        viewer = self._viewer(visitor, eye)
        to = self._chronicle(visitor.game_id, new)
        since = self._chronicle(visitor.game_id, old or max(to.revision.number - 1, 1))
        one, other = since.revision, to.revision.model_copy(update={"held": None})
        one = (
            one.as_issued() if one.number > other.number else one.model_copy(update={"held": None})
        )
        other = other.as_issued() if other.number > one.number else other
        return compare(Sight(to.setup, one, viewer), Sight(to.setup, other, viewer))

    def rules_page(self, visitor: Visitor) -> str:
        view = PublicView.model_validate_json(
            self._views.read(visitor.game_id, "public")["standing"]
        )
        match = self._rules.get(view.match, view.rules_version)
        if match.rules_text is None:
            raise NotFound("no_rules_page", f"{match.title} comes without a rules page.")
        return match.rules_text(read_options(match, view.options))

    def picture(self, visitor: Visitor, phase: PhaseId, lens: Lens) -> str:
        sight = self.sight(visitor, lens)
        match = self._rules.get(sight.setup.match, sight.revision.rules_version)
        if match.picture is None:
            raise NotFound("no_picture", f"{match.title} has no board to draw.")
        return match.picture(scene(sight, phase, read_options(match, sight.revision.options)))

    def _chronicle(self, game_id: str, revision: int | None) -> Chronicle:
        latest = self._access.game(game_id).revision
        number = latest if revision is None else revision
        if not 1 <= number <= latest:
            raise NotFound(
                "unknown_revision", f"There is no such revision. The latest is {latest}."
            )
        stored = self._views.read(game_id, rows.CHRONICLE, str(number))
        return Chronicle.model_validate_json(stored[str(number)])

    def _viewer(self, visitor: Visitor, eye: str | None) -> Viewer:
        if eye is None:
            return visitor.viewer
        if not visitor.viewer.is_host:
            raise Forbidden("not_allowed", "Only a host can look at a game as someone else.")
        if eye == PUBLIC_EYE:
            return SPECTATOR
        seats = self._access.game(visitor.game_id).players
        seat = eye if eye in seats else eye.removeprefix(SEAT_PREFIX)
        check_seated([seat], seats)
        return Viewer(seat)


def _receipts(view: PublicView) -> set[str | None]:
    if isinstance(view, HostView):
        return {submission.receipt for submission in view.submissions.values()}
    return {view.submission.receipt} if isinstance(view, PlayerView) and view.submission else set()
