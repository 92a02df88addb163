"""The host's report of a whole match, with nothing hidden."""

from domain.model import Json, Model, PhaseId, Seat
from domain.rules.audience import HOST
from domain.rules.entries import Result
from projections.sight import Chronicle, Sight
from projections.values import Points


class PhaseReport(Model):
    phase: PhaseId
    points: dict[Seat, Points]
    totals: dict[Seat, Points]
    garnets: dict[Seat, int]
    facts: Json


class Report(Model):
    phases: list[PhaseReport]
    awaiting: PhaseId | None
    result: Result | None


def report(chronicle: Chronicle) -> Report:
    sight = Sight(chronicle.setup, chronicle.revision, HOST)
    current = chronicle.revision.current
    return Report(
        phases=[
            PhaseReport(
                phase=phase.id,
                points=phase.points,
                totals=phase.after.totals,
                garnets=phase.after.garnets,
                facts={entry.rule: entry.data for entry in phase.entries if entry.kind == "fact"},
            )
            for phase in sight.phases
            if phase.played
        ],
        awaiting=current.phase if current else None,
        result=sight.result,
    )
