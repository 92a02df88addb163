"""Trying a workbook before a game rests on it: its columns, and sample moves played through it."""

import re
from collections.abc import Sequence
from random import Random

from pydantic import Field

from application.game.told import AllTold, all_told
from application.scripts.playback import OFFLINE, submit
from application.scripts.random_play import random_move
from application.scripts.script import Script, ScriptPhase
from application.sheets.exports import MEDIA_TYPES, Download
from application.sizes import MoveOrText
from application.workbooks.files import Workbooks
from application.workbooks.starter import starter
from domain import limits
from domain.errors import Invalid
from domain.game.game import Game
from domain.game.phases import Opening
from domain.game.setup import Garnets
from domain.model import Json, Model, PhaseId, Seat
from domain.names import Name, check_roster
from domain.own.definition import Definition
from domain.own.workbook.layout import headings_in
from domain.own.workbook.plan import Plan, plan_of
from domain.own.workbook.reading import as_text
from domain.rules.entries import Result
from domain.rules.match import Catalogue
from domain.workbooks.cells import Address
from projections.game.round_sheet import sheet_phase
from projections.game.visible import StoredRevision

_MOST_PHASES = 50


class Sample(Model):
    definition: Json
    players: tuple[Name, ...] = Field(min_length=2, max_length=limits.PLAYERS)


class Trial(Sample):
    garnets: dict[Seat, Garnets] = Field(default_factory=dict)
    seed: str = Field(default="trial", max_length=limits.TEXT_LENGTH)
    moves: tuple[dict[Seat, MoveOrText], ...] = Field(
        default=({},),
        max_length=_MOST_PHASES,
        description="For each phase that has moves: objects or typed text. Null is a miss, and "
        "a player who is left out gets a random move",
    )


class TriedPhase(Model):
    phase: PhaseId
    moves: dict[Seat, Json]
    missed: list[Seat]
    rejected: dict[Seat, str]
    sheet: list[list[str]] = Field(description="The headings, then each player's row")
    told: AllTold | None = Field(description="Null if the phase could not be scored")
    fault: str | None


class Tried(Plan):
    phases: list[TriedPhase]
    next_phase: PhaseId | None
    choices: dict[Seat, Json] = Field(description="Of those who would move next")
    result: Result | None


def file_stem(definition: Definition) -> str:
    """What a match's files are called. Plain letters need no escaping in a header."""
    return "-".join(re.findall(r"[a-z0-9]+", definition.title.lower())) or "match"


class Trials:
    def __init__(self, workbooks: Workbooks, rules: Catalogue) -> None:
        self._workbooks = workbooks
        self._rules = rules

    def starter(self, definition: Json, seats: Sequence[Seat]) -> Download:
        check_roster(seats, {})
        admitted = Definition.read(self._workbooks.admit(definition))
        content = self._workbooks.file_of(starter(admitted, seats))
        return Download(f"{file_stem(admitted)}.xlsx", MEDIA_TYPES["xlsx"], content)

    def play(self, trial: Trial) -> Tried:
        """Stops at the first phase that cannot be scored."""
        script = Script(definition=trial.definition, players=trial.players, garnets=trial.garnets)
        script = script.admitted(self._workbooks)
        definition = Definition.read(script.definition)
        if definition.workbook is None:
            raise Invalid("bad_definition", "'workbook': There is none to try.", place="workbook")
        setup = script.set_up(self._rules)
        game = Game.create(
            "trial", setup, trial.seed, self._rules, OFFLINE, seed_chosen_by_host=True
        )
        waiting, phases = list(trial.moves), list[TriedPhase]()
        while (opening := game.state.open_phase) and opening.calculated:
            if len(phases) > _MOST_PHASES or (opening.move and not waiting):
                break
            phases.append(self._phase(game, opening, waiting.pop(0) if opening.move else {}))
        return Tried(
            **dict(plan_of(definition, setup.seats)),
            phases=phases,
            next_phase=opening.phase if opening else None,
            choices=opening.choices if opening else {},
            result=game.state.revision.result,
        )

    def _phase(self, game: Game, opening: Opening, given: dict[Seat, object]) -> TriedPhase:
        setup, before, phase = game.state.setup, game.state.revision, opening.phase
        match = self._rules.get(setup.match, setup.rules_version)
        drawn = {
            seat: random_move(match, opening, seat, Random(f"{game.state.seed}/{phase}/{seat}"))
            for seat in opening.choices
        }
        rejected = submit(game, ScriptPhase(phase=phase, moves=drawn | given), self._rules, OFFLINE)
        moves = {
            seat: each.move
            for seat, each in game.state.progress.moves.items()
            if each.move is not None
        }
        game.close(phase, {}, self._rules, OFFLINE)
        after, fault = game.state.revision, game.state.progress.failure
        job = sheet_phase(StoredRevision(setup=setup, revision=after), phase, moves).job()
        cells = self._workbooks.values_of(job).get(job.wanted[0], {})
        rows, columns = range(1, len(setup.seats) + 2), headings_in(cells)
        return TriedPhase(
            phase=phase,
            moves=moves,
            missed=[seat for seat in opening.choices if seat not in moves],
            rejected=rejected,
            sheet=[[as_text(cells.get(str(Address(r, c)))) for c in columns] for r in rows],
            told=None if fault else all_told(setup, before, after, phase),
            fault=fault,
        )
