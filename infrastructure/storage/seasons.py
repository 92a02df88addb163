"""Finds a host's seasons among the stored views."""

import sqlalchemy as sa

from infrastructure.storage.database import Database
from infrastructure.storage.tables import hostings, views
from projections.season.rows import SUMMARY
from projections.season.views import SeasonSummary


class SqlSeasonIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    def hosted_by(self, host_id: str) -> list[SeasonSummary]:
        scopes = sa.select(hostings.c.scope).where(hostings.c.host_id == host_id)
        query = sa.select(views.c.body).where(views.c.owner.in_(scopes), views.c.reader == SUMMARY)
        with self._database.connect() as connection:
            found = [SeasonSummary.model_validate_json(each) for each in connection.scalars(query)]
        return sorted(found, key=lambda each: (each.created_at, each.id), reverse=True)
