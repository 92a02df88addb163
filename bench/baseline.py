"""Bare Flask routes, served as Dealer is and on the same database. Run as a process of its own."""

from wsgiref.types import WSGIApplication

import sqlalchemy as sa
from flask import Flask, request

from api.server import run_workers
from infrastructure.settings import Settings
from infrastructure.storage.database import Database
from infrastructure.storage.tables import SERIAL

notes = sa.Table(
    "baseline_notes",
    sa.MetaData(),
    sa.Column("id", SERIAL, primary_key=True),
    sa.Column("body", sa.LargeBinary),
)


def create_app(settings: Settings) -> WSGIApplication:
    app, database, insert = Flask(__name__), Database(settings.database), notes.insert()
    with database.atomic("baseline") as connection:
        notes.create(connection, checkfirst=True)

    @app.get("/healthz")
    def do_nothing() -> str:
        return "{}"

    @app.put("/insert")
    def insert_durably() -> str:
        body = request.get_data()
        with database.atomic() as connection:
            connection.execute(insert, {"body": body})
        return "{}"

    return app


if __name__ == "__main__":
    run_workers(Settings(), create_app)
