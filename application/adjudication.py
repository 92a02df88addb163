"""Settling disputes: raising one, previewing a ruling, issuing it, and declaring a game final."""

from application.callers import Visitor
from application.games import Games
from application.ports import Stamper
from domain.errors import Conflict, Invalid
from domain.game.rulings import Ruling
from domain.model import Model, PhaseId
from domain.prose import listing
from domain.rules.match import Catalogue
from projections.preview import Preview, preview


class Ruled(Model):
    number: int
    revision: int
    quiet: bool
    commitment: str


class Adjudication:
    def __init__(self, games: Games, rules: Catalogue, stamp: Stamper) -> None:
        self._games = games
        self._rules = rules
        self._stamp = stamp

    def dispute(self, visitor: Visitor, phase: PhaseId, text: str) -> str:
        player = visitor.as_player()
        with self._games.editing(visitor.game_id) as game:
            return game.dispute(player.name, phase, text, self._stamp(player)).dispute

    def preview(self, visitor: Visitor, ruling: Ruling) -> Preview:
        host = visitor.as_host()
        game = self._games.copy_of(visitor.game_id)
        before = game.state
        broken = game.rule(ruling, self._rules, self._stamp(host)).broken
        return preview(before, game.state, broken)

    def rule(self, visitor: Visitor, ruling: Ruling) -> Ruled:
        host = visitor.as_host()
        if not ruling.reason:
            raise Invalid("reason_required", "Give the ruling a 'reason'. Only hosts will see it.")
        with self._games.editing(visitor.game_id) as game:
            before = game.state
            broken = game.rule(ruling, self._rules, self._stamp(host)).broken
            if (
                ruling.digest is not None
                and ruling.digest != preview(before, game.state, broken).digest
            ):
                detail = "The ruling would no longer do what that preview showed. Preview it again."
                raise Conflict("stale_preview", detail)
            if unsettled := [each for each in broken if each.unsettled]:
                moves = listing(f"{each.player}'s in {each.phase}" for each in unsettled)
                raise Conflict(
                    "moves_need_settling",
                    f"The ruling makes later moves illegal: {moves}. Under 'settle', choose "
                    "'default', 'replace' or 'reopen' for each.",
                    broken_moves=[each.model_dump(mode="json") for each in unsettled],
                )
        issued = game.state.rulings[-1]
        return Ruled(
            number=issued.event.number,
            revision=issued.revision,
            quiet=issued.event.quiet,
            commitment=issued.event.chain,
        )

    def declare_final(self, visitor: Visitor, reveal: bool) -> None:
        host = visitor.as_host()
        with self._games.editing(visitor.game_id) as game:
            game.declare_final(reveal, self._stamp(host))
