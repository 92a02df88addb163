"""Wires seasons, and joins them to the creation, play and correction of games."""

from api.wiring.core import Core
from application.repository import Repository
from application.season.archives import SeasonArchives
from application.season.door import Door
from application.season.episodes import Episodes
from application.season.games import SeasonGames
from application.season.reading import SeasonReading
from application.season.roster import Roster
from application.season.store import SeasonStore
from application.season.treasury import Treasury
from infrastructure.storage.seasons import SqlSeasonIndex


class Seasons:
    def __init__(self, core: Core) -> None:
        database, records, views, rules = core.database, core.records, core.views, core.rules
        games, creation, stamp = core.games, core.creation, core.stamp

        self.store = store = SeasonStore(
            database, Repository(core.log, database), records, views, games, rules, stamp
        )
        self.door = door = Door(views, core.accounts)
        self.reading = SeasonReading(door, views, SqlSeasonIndex(database))
        self.roster = Roster(
            database, store, door, games, creation, core.access, core.accounts, stamp
        )
        self.treasury = Treasury(store, door, stamp)
        self.episodes = Episodes(store, door, stamp)
        self.archives = SeasonArchives(
            database, records, store, door, core.archives, creation, rules
        )

        season_games = SeasonGames(database, store, door, games, creation, rules, stamp)
        creation.seasons = core.adjudication.seasons = season_games
        games.followers.append(season_games.follow)
        core.rebuilders["season"] = store.rebuild_all
