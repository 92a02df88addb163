"""What each model is called in the description, and so in a generated client."""

import re
from datetime import datetime
from typing import Any, get_args

from api.http.routes.game.hosting import Closure
from api.http.routes.game.moves import SendingBody
from api.http.routes.season.roster import Quitting
from application.accounts.administration import Hosted
from application.game.rulings import Ruled
from application.game.submissions import Accepted, Understood
from application.game.told import AllTold, Told
from application.workbooks.trials import Tried
from domain.game import edits, events, phases
from domain.log.archive import Export, Sealed
from domain.log.record import Record
from domain.model import Json
from domain.rules.audience import Later
from domain.rules.entries import Result
from domain.rules.scribe import Withheld
from projections.game.audit import Attempt, Sent
from projections.game.comparison import Change
from projections.game.pictures import Signed
from projections.game.values import Points
from projections.game.workings import Input
from projections.messages.shapes import Revealed

_NAMES: dict[type, str] = {
    Accepted: "AcceptedMove",
    AllTold: "ViewerOutcomes",
    Attempt: "RefusedMove",
    Change[Any]: "ValueChange",
    Change[datetime]: "TimeChange",
    Change[int]: "NumberChange",
    Change[Json]: "MoveChange",
    Change[list[str]]: "StatusChange",
    Change[Points]: "PointsChange",
    Change[Result]: "ResultChange",
    Change[str]: "TextChange",
    Change[tuple[str, ...]]: "DrawChange",
    Closure: "DecisionBody",
    Export: "GameExport",
    Hosted: "HostedGameOrSeason",
    Input: "FormulaInput",
    Later: "LaterAudience",
    Quitting: "QuitBody",
    Record: "OtherEvent",
    Revealed: "RevealedPhase",
    Ruled: "IssuedRuling",
    Sealed: "ProofEvent",
    SendingBody: "MoveBody",
    Sent: "SentMove",
    Signed: "AuthorAndTime",
    Told: "ViewerOutcome",
    Tried: "WorkbookTrial",
    Understood: "UnderstoodMove",
    Withheld: "WithheldPoints",
    events.Recomputed: "RecomputedGame",
    phases.Effect: "ActionEffect",
    phases.Entered: "EnteredMove",
    **{edit: f"{edit.__name__}Edit" for edit in get_args(get_args(edits.Edit)[0])},
}
"""For a class that is generic, shares its name, or is named for a module that clients never see."""


def name_of(model: type) -> str:
    return _NAMES.get(model, model.__name__)


def camel(words: str) -> str:
    """`game.phase_opened` is `GamePhaseOpened`."""
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", words))
