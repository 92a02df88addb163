"""Bare Flask routes, on the same database, which Granian calls directly. A process of its own."""

from functools import partial
from wsgiref.types import WSGIApplication

import sqlalchemy as sa
from flask import Flask, request
from granian.constants import Interfaces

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


def in_one_piece(settings: Settings) -> WSGIApplication:
    """Granian sends a list at once, and anything else piece by piece."""
    app = create_app(settings)
    return lambda environ, start_response: list(app(environ, start_response))


if __name__ == "__main__":
    given = Settings()
    start = partial(in_one_piece, given)
    run_workers(given, start, interface=Interfaces.WSGI, blocking_threads=given.threads)
