"""Checks an export or a proof, offline: its chain, its rules, and the hashes that players kept."""

import hashlib
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pydantic import AwareDatetime, TypeAdapter

from domain.errors import Invalid
from domain.game import events
from domain.game.recalculation import Recalculations
from domain.game.state import GameState
from domain.game.verification import GameVerifier
from domain.log.archive import Export, Proof, Sealed, Unsound, check_chain
from domain.parsing import parse
from domain.prose import counted
from domain.rules.match import Catalogue

_TIME = TypeAdapter(AwareDatetime)


@dataclass(frozen=True)
class Verdict:
    checked: list[str]
    cautions: list[str]


def read_archive(document: object) -> Export | Proof:
    kind = document.get("format") if isinstance(document, dict) else None
    if kind == "dealer-game":
        return parse(Export, document, code="verification_failed", subject="The file")
    if kind == "dealer-proof":
        return parse(Proof, document, code="verification_failed", subject="The file")
    raise Invalid("not_an_archive", "This is not a game's export or a proof file.")


def verify(
    archive: Export | Proof,
    rules: Catalogue,
    receipts: Sequence[str] = (),
    commitments: Sequence[str] = (),
) -> Verdict:
    """Raises `Unsound` for the first thing that is wrong."""
    log = [e if isinstance(e, Sealed) else Sealed.of(e, set()) for e in archive.events]
    check_chain(archive.id, archive.head, log)
    verdict = Verdict([f"The chain of {counted(len(log), 'event')} is unbroken."], [])
    state = None
    if isinstance(archive, Proof) and not _declared_revealed(log):
        verdict.cautions.append(
            "The host did not reveal the seed and the moves, so draws and outcomes are not checked."
        )
    else:
        verifier = GameVerifier(archive.id, log, rules)
        state = verifier.run().state
        _describe(state, verdict)
        _describe_calculations(verifier.calculations, verdict)
        if isinstance(archive, Export):
            _check_pictures(state, archive.pictures)
        verdict.cautions.extend(
            f"The daily deadline of event {position} is not where today's rules for its time zone "
            "put it. The record stands."
            for position in verifier.shifted[:1]
        )
        verdict.cautions.extend(_clock_faults(log)[:1])
    verdict.checked.extend(_receipt(log, state, each.strip().lower()) for each in receipts)
    verdict.checked.extend(_commitment(log, each.strip().lower()) for each in commitments)
    return verdict


def _declared_revealed(log: Sequence[Sealed]) -> bool:
    if log[-1].topic != events.DeclaredFinal.TOPIC or "reveal" not in log[-1].data:
        raise Unsound("A proof must end with the game being declared final.")
    return bool(log[-1].data["reveal"])


def _describe(state: GameState, verdict: Verdict) -> None:
    draws = state.revision.draws
    verdict.checked.append(
        f"Every move, draw and outcome follows the rules: "
        f"{counted(len(state.revision.played), 'phase')}, {counted(len(draws), 'draw')} "
        f"and {counted(len(state.rulings), 'ruling')}."
    )
    given = [phase for phase in state.revision.played if phase.scores]
    for calculated, how in ((False, "Scored by hand"), (True, "Cells of the workbook replaced")):
        if phases := [phase.id for phase in given if phase.opening.calculated == calculated]:
            verdict.cautions.append(f"{how}, on the host's word: {', '.join(phases)}.")
    if state.seed_chosen_by_host:
        verdict.cautions.append("The host chose the seed.")
    if pinned := sum(draw.source == "host" for draw in state.draws.values()):
        verdict.cautions.append(f"The host fixed {counted(pinned, 'draw')} when creating the game.")


def _describe_calculations(made: Recalculations, verdict: Verdict) -> None:
    if made.agreed:
        times = counted(len(made.agreed), "calculation")
        verdict.checked.append(f"The workbook's formulas were run again, and agree: {times}.")
    for key, engine in list(made.differing.items())[:1]:
        verdict.cautions.append(
            f"The workbook was run by {made.recorded[key].engine[:80]}. Under {engine} it gives "
            f"other values in {counted(len(made.differing), 'calculation')}. The record stands."
        )


def _check_pictures(state: GameState, files: Mapping[str, str]) -> None:
    images = {each.picture: each.image for each in state.standing_pictures}
    for stray in files.keys() - images.keys():
        raise Unsound(f"The file holds a picture, {stray[:64]}, that its log does not.")
    for picture, image in images.items():
        try:
            content = b64decode(files.get(picture, ""), validate=True)
        except ValueError:
            content = b""
        if (len(content), hashlib.sha256(content).hexdigest()) != (image.size, image.sha256):
            raise Unsound(f"The picture {picture} is missing, or is not the one that was attached.")


def _clock_faults(log: Sequence[Sealed]) -> list[str]:
    """A caution and no failure, since an honest server's clock can be set back."""
    times = [(e.position, _TIME.validate_python(t)) for e in log if (t := e.data.get("timestamp"))]
    return [
        f"Event {position} is dated before the event that it follows."
        for (_, earlier), (position, later) in pairwise(times)
        if later < earlier
    ]


def _receipt(log: Sequence[Sealed], state: GameState | None, receipt: str) -> str:
    for event in log:
        if event.digest == receipt and event.topic is None:
            return f"Receipt {receipt[:12]} is sealed event {event.position}."
        if event.digest == receipt and event.topic == events.MoveSubmitted.TOPIC:
            move = f"{event.data.get('seat')}'s move in {event.data.get('phase')}"
            return f"Receipt {receipt[:12]} is {move}{_fate(state, receipt)}."
        if event.digest == receipt and event.topic == events.ActionTaken.TOPIC:
            action = f"{event.data.get('seat')}'s action in {event.data.get('phase')}"
            return f"Receipt {receipt[:12]} is {action}{_fate_of_action(state, receipt)}."
    raise Unsound(f"Receipt {receipt} is for no move in this log.")


def _fate(state: GameState | None, receipt: str) -> str:
    if state is None:
        return ""
    if any(e.receipt == receipt for phase in state.revision.played for e in phase.moves.values()):
        return ", and it counted"
    if any(entered.receipt == receipt for entered in state.progress.moves.values()):
        return ", and it stands"
    return ", but a later move or a ruling took its place"


def _fate_of_action(state: GameState | None, receipt: str) -> str:
    if state is None:
        return ""
    taken = (each for phase in state.phases for each in state.opening_of(phase).actions)
    counts = any(each.receipt == receipt and each.move is not None for each in taken)
    return ", and it counted" if counts else ", but a ruling changed or undid it"


def _commitment(log: Sequence[Sealed], commitment: str) -> str:
    if log[0].field_hashes().get("seed") == commitment:
        return f"Commitment {commitment[:12]} is to this game's seed."
    for event in log:
        if event.chain == commitment:
            return f"Commitment {commitment[:12]} is to this log, up to event {event.position}."
    raise Unsound(f"Commitment {commitment} is neither to this seed nor to any part of this log.")
