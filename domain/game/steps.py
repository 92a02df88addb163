"""What the rules make of a game's next step. Play and verification both ask here."""

from collections.abc import Mapping, Sequence

from domain import limits
from domain.errors import IllegalMove, RulesFailed
from domain.game.phases import Adjustment, Entered, Opening, Outcome, PlayedPhase
from domain.game.referee import Referee
from domain.game.state import GameState
from domain.model import Seat
from domain.rules.match import Catalogue


def opening_after(
    state: GameState,
    played: Sequence[PlayedPhase],
    rules: Catalogue,
    pins: Mapping[str, str] | None = None,
    also: Sequence[Adjustment] = (),
) -> Opening | None:
    referee = state.referee(rules)
    position, phase = referee.after(played)
    if phase is None:
        return None
    if len(played) >= limits.PHASES:
        raise RulesFailed(OverflowError())
    due = state.inputs().due(phase, played, latest=True)
    return referee.open(phase, position, [*due, *also], pins)


def carried_into(state: GameState, opening: Opening, rules: Catalogue) -> dict[Seat, Entered]:
    """Moves sent for this phase before a correction. One that is now illegal is set aside."""
    referee = state.referee(rules)
    carried = {}
    for seat, entered in state.inputs().moves[opening.phase].items():
        if entered.move is None:
            carried[seat] = entered
        else:
            try:
                carried[seat] = rechecked(referee, opening, seat, entered)
            except IllegalMove as fault:
                carried[seat] = referee.default_for(opening, seat, entered.move, fault.detail)
    return carried


def rechecked(referee: Referee, opening: Opening, seat: Seat, entered: Entered) -> Entered:
    return entered.model_copy(update={"price": referee.accept(opening, seat, entered.move).price})


def outcome_of(state: GameState, rules: Catalogue) -> Outcome:
    referee, revision = state.referee(rules), state.revision
    assert revision.current is not None
    phase = referee.resolve(revision.current, state.sitting.moves, state.sitting.decision)
    if phase.outcome.next is None:
        phase = referee.adjust_after(phase, state.inputs().unentered([*revision.played, phase]))
    return phase.outcome
