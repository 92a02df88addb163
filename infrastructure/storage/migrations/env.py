"""Runs on the connection that `migrate` hands over, inside its transaction and lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
