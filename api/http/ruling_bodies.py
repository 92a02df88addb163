"""A ruling as it is sent: with the season's choices, and any of its moves as text."""

from typing import Annotated, Self

from pydantic import Field, RootModel, TypeAdapter, model_validator

from api.http.bodies import Strict
from application.sizes import Part
from domain import limits
from domain.game import rulings
from domain.game.rulings import Ruling, TypedMove
from domain.model import Model, PhaseId
from domain.season.choices import SeasonChoices

_Text = Annotated[
    str | None,
    Field(max_length=limits.TEXT_LENGTH, description="The move as typed, in place of `move`"),
]


class SettlementBody(rulings.Settlement):
    move: Part | None = None
    text: _Text = None

    def _moves_given(self) -> int:
        return super()._moves_given() + (self.text is not None)


class _AsSent(Model):
    settle: tuple[SettlementBody, ...] = Field(
        default=(), description="A choice for each later move that the ruling makes illegal"
    )
    season: SeasonChoices = Field(default=SeasonChoices(), description="For a game in a season")
    sheets: dict[PhaseId, str] = Field(
        default_factory=dict,
        max_length=limits.PHASES,
        description="New sheets, as CSV text, for phases scored by hand",
    )
    scores: dict[PhaseId, Part] = Field(
        default_factory=dict, description="New scores for phases scored by hand, as they were read"
    )


class _Amending(_AsSent):
    move: Part | None = None
    text: _Text = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        """A move that is merely left out must not be taken for `null`, which strikes it."""
        if (self.text is None and "move" not in self.model_fields_set) or (
            self.text is not None and self.move is not None
        ):
            raise ValueError("give either 'move', which may be null, or 'text'")
        return self


class AmendMoveBody(_Amending, rulings.AmendMove):
    pass


class AmendActionBody(_Amending, rulings.AmendAction):
    pass


class AdjustScoreBody(_AsSent, rulings.AdjustScore):
    pass


class ChangeRulesBody(_AsSent, rulings.ChangeRules):
    options: Part = Field(default_factory=dict)


class RescoreBody(_AsSent, rulings.Rescore):
    sheet: str = Field(description="The scores, as CSV or tab-separated text")


class VoidPhaseBody(_AsSent, rulings.VoidPhase):
    pass


class OverrideResultBody(_AsSent, rulings.OverrideResult):
    pass


class LetStandBody(_AsSent, rulings.LetStand):
    pass


class RevokeBody(_AsSent, rulings.Revoke):
    pass


_Asked = Annotated[
    AmendMoveBody
    | AmendActionBody
    | AdjustScoreBody
    | ChangeRulesBody
    | RescoreBody
    | VoidPhaseBody
    | OverrideResultBody
    | LetStandBody
    | RevokeBody,
    Field(discriminator="type"),
]
_RULING = TypeAdapter[Ruling](Ruling)


class RulingBody(Strict, RootModel[_Asked]):
    @property
    def ruling(self) -> Ruling:
        """Without the season's choices, and with the typed moves still to be put in."""
        sent = self.root
        settle = [each.model_dump(exclude={"text"}) for each in sent.settle if each.text is None]
        rest = sent.model_dump(exclude={"season", "text", "sheet", "sheets"})
        return _RULING.validate_python(rest | {"settle": settle})

    @property
    def sheets(self) -> dict[PhaseId, str]:
        sent = self.root
        return sent.sheets | ({sent.phase: sent.sheet} if isinstance(sent, RescoreBody) else {})

    @property
    def typed(self) -> list[TypedMove]:
        sent = self.root
        moves: list[AmendMoveBody | AmendActionBody | SettlementBody] = list(sent.settle)
        if isinstance(sent, AmendMoveBody | AmendActionBody):
            moves.insert(0, sent)
        return [
            TypedMove(
                **each.model_dump(include={"phase", "player", "action", "text"}),
                settles=each is not sent,
            )
            for each in moves
            if each.text is not None
        ]
