"""A game's log as hosts page through it, export it, prove it and bring it to another server."""

from base64 import b64decode, b64encode

from application.accounts.access import Access
from application.accounts.callers import Host, Visitor
from application.game.creation import Created, Creation
from application.game.store import GameStore
from application.game.verification import verify
from application.ports import PictureFiles, Records, Transactions
from application.slow_work import unlocked
from domain.errors import Conflict, Invalid
from domain.game.events import DeclaredFinal, PictureAttached
from domain.log.archive import Export, Proof
from domain.log.record import Record
from domain.rules.match import Catalogue
from projections.game.proof import proof


class Archives:
    def __init__(
        self,
        transactions: Transactions,
        records: Records,
        pictures: PictureFiles,
        games: GameStore,
        access: Access,
        creation: Creation,
        rules: Catalogue,
    ) -> None:
        self._transactions = transactions
        self._records = records
        self._pictures = pictures
        self._games = games
        self._access = access
        self._creation = creation
        self._rules = rules

    def events(self, visitor: Visitor, after: int, limit: int) -> list[Record]:
        visitor.as_host()
        return self._records.read(visitor.game_id, after=after, limit=limit)

    def export(self, visitor: Visitor) -> Export:
        visitor.as_host()
        return self.export_of(visitor.game_id)

    def export_of(self, game_id: str) -> Export:
        records, files = self._records.read(game_id), {}
        if any(each.topic == PictureAttached.TOPIC for each in records):
            with self._transactions.atomic(game_id):  # So that the log and files are of one moment.
                records += self._records.read(game_id, after=len(records))
                files = self._pictures.of(game_id)
        pictures = {picture: b64encode(content).decode() for picture, content in files.items()}
        return Export(id=game_id, head=records[-1].chain, events=records, pictures=pictures)

    def proof(self, visitor: Visitor) -> Proof:
        """It ends where the game was declared final, so a name corrected later changes no proof."""
        visitor.as_either()
        final = self._records.read(visitor.game_id, topic=DeclaredFinal.TOPIC)
        if not final:
            raise Conflict("not_final", "There is a proof once the host declares the game final.")
        records = self._records.read(visitor.game_id, limit=final[0].position)
        return proof(visitor.game_id, records, visitor.viewer.seat, records[-1].data["reveal"])

    def import_game(self, host: Host, archive: Export | Proof) -> Created:
        """Tokens are not exported, so every seat gets a new one."""
        if isinstance(archive, Proof):
            raise Invalid("not_an_export", "A proof has sealed parts. Import the host's export.")
        unlocked(archive.head, lambda: verify(archive, self._rules))
        with self._transactions.atomic(archive.id):
            self.restore(archive)
            game = self._access.game(archive.id)
            if game.season:
                raise Invalid("season_game", "This game belongs to a season. Import the season.")
            return Created(game.id, self._creation.seat(host, game.id, game.players), {})

    def restore(self, export: Export) -> None:
        """Stores a verified game's log and views. No follower hears of these old events."""
        with self._transactions.atomic(export.id):
            if self._records.read(export.id, limit=1):
                raise Conflict("game_exists", f"The game {export.id} is already on this server.")
            self._records.restore(export.id, export.events)
            for picture, content in export.pictures.items():
                self._pictures.add(export.id, picture, b64decode(content))
            self._games.rebuild(export.id)
