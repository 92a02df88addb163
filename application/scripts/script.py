"""A match as one document: its set-up, and the moves of its phases."""

import operator
from typing import Any, Self

from pydantic import Field, model_validator

from application.game.actions import ActionSending
from application.sizes import MoveOrText, Part
from application.workbooks.files import Workbooks
from domain import limits
from domain.game.setup import Garnets, Setup, set_up
from domain.model import Json, Model, PhaseId, Seat
from domain.names import Aliases, Name
from domain.own.amending import options_for
from domain.own.definition import Definition
from domain.own.match import OWN
from domain.rules.match import Catalogue, Match


class ScriptAction(ActionSending):
    player: Seat


class ScriptPhase(Model):
    phase: PhaseId
    moves: dict[Seat, MoveOrText] = Field(
        default_factory=dict, description="Each player's move: an object, or the move as typed"
    )
    actions: tuple[ScriptAction, ...] = Field(
        default=(), exclude_if=operator.not_, description="In order, once the moves are in"
    )
    sheet: str | None = Field(
        default=None,
        max_length=limits.TEXT_LENGTH,
        description="In a script file only: a sheet, relative to the script, in place of `moves`",
    )
    scores: str | None = Field(
        default=None,
        description="For a phase scored by hand: its sheet, as text of several lines, or in a "
        "script file as a path relative to the script",
    )
    host: Part = Field(default_factory=dict, description="The host's decision, as in a tiebreak")
    hands: dict[Seat, tuple[str, ...]] | None = Field(
        default=None, description="The hands dealt for this phase, in place of the seed's"
    )


class Script(Model):
    match: str = Field(default=OWN.id, max_length=100)
    definition: Json | None = Field(
        default=None, description="A host's own match, in place of `match`"
    )
    players: tuple[Name, ...] = Field(max_length=limits.PLAYERS)
    garnets: dict[Seat, Garnets] = Field(default_factory=dict)
    aliases: Aliases = Field(default_factory=dict)
    options: Part = Field(default_factory=dict)
    seed: str | None = Field(default=None, max_length=limits.TEXT_LENGTH)
    phases: tuple[ScriptPhase, ...] = Field(default=(), max_length=limits.PHASES)

    @model_validator(mode="after")
    def _plays_one_match(self) -> Self:
        if self.definition is None and "match" not in self.model_fields_set:
            raise ValueError("'match' is required, or a 'definition' in its place")
        if self.definition is not None and (self.match != OWN.id or self.options):
            raise ValueError("A 'definition' takes the place of 'match' and 'options'")
        return self

    def admitted(self, workbooks: Workbooks) -> Self:
        if self.definition is None:
            return self
        definition = workbooks.admit(self.definition, self.players)
        return self.model_copy(update={"definition": definition})

    def rules_in(self, rules: Catalogue) -> Match:
        return (
            rules.latest(self.match) if self.definition is None else rules.get(OWN.id, OWN.version)
        )

    def set_up(self, rules: Catalogue, title: str | None = None, **more: Any) -> Setup:
        own = None if self.definition is None else Definition.read(self.definition)
        return set_up(
            self.rules_in(rules),
            self.players,
            title=title or (own.title if own else None),
            garnets=self.garnets,
            options=options_for(own) if own else self.options,
            aliases=self.aliases,
            **more,
        )
