"""Webhooks, their outbox, reminders and Discord links."""

import sqlalchemy as sa
from alembic import op

revision = "messages"
down_revision = "games"


def upgrade() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("scope", sa.Text, nullable=False, index=True),
        sa.Column("for_hosts", sa.Boolean, nullable=False),
        sa.Column("seat", sa.Text),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("secret", sa.Text),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("letters", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime, index=True),
        sa.Column("lease", sa.Text),
        sa.Column("cause", sa.Text),
        sa.Column("attempts", sa.Integer),
        sa.Column("failing_since", sa.DateTime),
    )
    op.create_table(
        "outbox",
        sa.Column("webhook_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("picture", sa.Text),
    )
    op.create_table(
        "reminders",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("due_at", sa.DateTime, nullable=False, index=True),
    )
    op.create_table(
        "discord_links",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("code_hash", sa.Text, index=True),
        sa.Column("code_expires_at", sa.DateTime),
        sa.Column("user_id", sa.Text, index=True),
        sa.Column("channel_id", sa.Text),
        sa.Column("linked_at", sa.DateTime),
    )
    op.create_table(
        "discord_interactions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
