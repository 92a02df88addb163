"""Everything that the rules are given, folded from a journal of edits. No rule runs here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from domain.game.phases import Adjustment, Entered, Opening, PlayedPhase
from domain.game.setup import Setup
from domain.model import Json, Model, PhaseId, Seat
from domain.rules.entries import Result

Status: TypeAlias = Literal["open", "closed", "published"]


class SetMove(Model):
    edit: Literal["move"] = "move"
    phase: PhaseId
    seat: Seat
    entered: Entered | None


class SetStatus(Model):
    edit: Literal["status"] = "status"
    phase: PhaseId
    status: Status
    decision: Json | None = None


class ClearMoves(Model):
    edit: Literal["clear"] = "clear"
    phase: PhaseId


class Adjust(Model):
    edit: Literal["adjust"] = "adjust"
    adjustment: Adjustment


class Rehome(Model):
    """An adjustment entered in another phase than its own, and belongs there from now on."""

    edit: Literal["rehome"] = "rehome"
    adjustment: str
    phase: PhaseId


class SetRules(Model):
    edit: Literal["rules"] = "rules"
    version: int | None
    options: Json


class Override(Model):
    edit: Literal["override"] = "override"
    result: Result


Edit: TypeAlias = Annotated[
    SetMove | SetStatus | ClearMoves | Adjust | Rehome | SetRules | Override,
    Field(discriminator="edit"),
]

Journal: TypeAlias = tuple[tuple[int | None, Edit], ...]
"""Each edit with the number of the ruling that brought it about, or None if play did."""


class Inputs:
    def __init__(self, setup: Setup, journal: Journal, revoked: Iterable[int] = ()) -> None:
        self.rules_version = setup.rules_version
        self.options = setup.options
        self.moves: defaultdict[PhaseId, dict[Seat, Entered]] = defaultdict(dict)
        self.status: defaultdict[PhaseId, Status] = defaultdict(lambda: "open")
        self.decisions: dict[PhaseId, Json] = {}
        self.adjustments: list[Adjustment] = []
        self.override: Result | None = None
        left_out = set(revoked)
        for ruling, edit in journal:
            if ruling is None:
                self._play(edit)
            elif ruling not in left_out:
                self.apply(edit)

    def apply(self, edit: Edit) -> None:
        match edit:
            case SetMove(entered=None):
                self.moves[edit.phase].pop(edit.seat, None)
            case SetMove(entered=Entered() as entered):
                self.moves[edit.phase][edit.seat] = entered
            case SetStatus():
                self.status[edit.phase] = edit.status
                if edit.decision is not None:
                    self.decisions[edit.phase] = edit.decision
            case ClearMoves():
                self.moves[edit.phase] = {}
            case Adjust():
                self.adjustments.append(edit.adjustment)
            case Rehome():
                self.adjustments = [
                    a.model_copy(update={"phase": edit.phase}) if a.id == edit.adjustment else a
                    for a in self.adjustments
                ]
            case SetRules():
                self.rules_version = edit.version or self.rules_version
                self.options = self.options | edit.options
            case Override():
                self.override = edit.result

    def due(
        self, phase: PhaseId, played: Sequence[PlayedPhase], *, latest: bool
    ) -> list[Adjustment]:
        """The adjustments that enter as `phase` opens. The `latest` phase takes in strays."""
        return [a for a in self.unentered(played) if a.phase == phase or (latest and a.floats)]

    def strays_in(self, opening: Opening) -> list[Adjustment]:
        entered = (each for each in self.adjustments if each.id in opening.adjustments)
        return [each for each in entered if each.phase != opening.phase]

    def unentered(self, played: Sequence[PlayedPhase]) -> list[Adjustment]:
        entered = {each for phase in played for each in phase.adjustments}
        return [each for each in self.adjustments if each.id not in entered]

    def _play(self, edit: Edit) -> None:
        match edit:
            case SetMove() | SetStatus(status="closed") if self.status[edit.phase] != "open":
                return  # It belongs to a replay of the phase whose ruling has been revoked.
        self.apply(edit)
