"""The tables of webhooks, reminders and Discord links. None is chained, rebuilt or exported."""

import sqlalchemy as sa

from infrastructure.storage.tables import Instant, metadata

webhooks = sa.Table(
    "webhooks",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("scope", sa.Text, nullable=False, index=True),
    sa.Column("for_hosts", sa.Boolean, nullable=False),
    sa.Column("seat", sa.Text),
    sa.Column("format", sa.Text, nullable=False),
    sa.Column("url", sa.Text, nullable=False),
    sa.Column("secret", sa.Text),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("letters", sa.Integer, nullable=False),
    # While the webhook is leased, this is when the lease runs out.
    sa.Column("due_at", Instant, index=True),
    sa.Column("lease", sa.Text),
    sa.Column("cause", sa.Text),
    sa.Column("attempts", sa.Integer),
    sa.Column("failing_since", Instant),
    sa.Column("owned", sa.Boolean),
)
outbox = sa.Table(
    "outbox",
    metadata,
    sa.Column("webhook_id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("picture", sa.Text),
)
reminders = sa.Table(
    "reminders",
    metadata,
    sa.Column("game_id", sa.Text, primary_key=True),
    sa.Column("due_at", Instant, nullable=False, index=True),
)
discord_links = sa.Table(
    "discord_links",
    metadata,
    sa.Column("scope", sa.Text, primary_key=True),
    sa.Column("seat", sa.Text, primary_key=True),
    sa.Column("token_hash", sa.Text, nullable=False),
    sa.Column("code_hash", sa.Text, index=True),
    sa.Column("code_expires_at", Instant),
    sa.Column("user_id", sa.Text, index=True),
    sa.Column("channel_id", sa.Text),
    sa.Column("linked_at", Instant),
)
discord_interactions = sa.Table(
    "discord_interactions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("expires_at", Instant, nullable=False, index=True),
)
discord_setups = sa.Table(
    "discord_setups",
    metadata,
    sa.Column("scope", sa.Text, primary_key=True),
    sa.Column("due_at", Instant, index=True),
    sa.Column("state", sa.Text, nullable=False),
)
discord_hosts = sa.Table(
    "discord_hosts",
    metadata,
    sa.Column("scope", sa.Text, primary_key=True),
    sa.Column("host_id", sa.Text, primary_key=True),
    sa.Column("token_hash", sa.Text, nullable=False),
    sa.Column("code_hash", sa.Text, index=True),
    sa.Column("code_expires_at", Instant),
    sa.Column("user_id", sa.Text),
)
