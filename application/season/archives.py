"""Exporting a whole season, and bringing one to another server."""

from application.accounts.callers import Caller, Host
from application.game.archives import Archives
from application.game.creation import Created, Creation
from application.ports import Records, Transactions
from application.season.access import SeasonAccess
from application.season.store import SeasonStore
from application.season.verification import SeasonExport, verify_season
from application.slow_work import unlocked
from domain.errors import Conflict
from domain.rules.match import Catalogue
from domain.season.events import MatchBegun


class SeasonArchives:
    def __init__(
        self,
        transactions: Transactions,
        records: Records,
        store: SeasonStore,
        season_access: SeasonAccess,
        games: Archives,
        creation: Creation,
        rules: Catalogue,
    ) -> None:
        self._transactions = transactions
        self._records = records
        self._store = store
        self._season_access = season_access
        self._games = games
        self._creation = creation
        self._rules = rules

    def export(self, caller: Caller, season_id: str) -> SeasonExport:
        self._season_access.host(caller, season_id)
        return self.export_of(season_id)

    def export_of(self, season_id: str) -> SeasonExport:
        """Under the season's lock, so that its log and its games' are of one moment."""
        with self._transactions.atomic(season_id):
            records = self._records.read(season_id)
            begun = (each.data["game"] for each in records if each.topic == MatchBegun.TOPIC)
            games = [self._games.export_of(game_id) for game_id in begun if game_id]
        return SeasonExport(id=season_id, head=records[-1].chain, events=records, games=games)

    def import_season(self, host: Host, export: SeasonExport) -> Created:
        """Tokens are not exported, so every seat gets a new one."""
        unlocked(export.head, lambda: verify_season(export, self._rules))
        with self._transactions.atomic(export.id):
            if self._records.read(export.id, limit=1):
                detail = f"The season {export.id} is already on this server."
                raise Conflict("season_exists", detail)
            for game in export.games:
                self._games.restore(game)
            self._records.restore(export.id, export.events)
            self._store.rebuild(export.id)
            seats = self._season_access.summary(export.id).players
            return Created(export.id, self._creation.seat(host, export.id, seats), {})
