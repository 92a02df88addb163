"""The Discord channels that Dealer makes, their webhooks, and hosts' Discord accounts."""

import sqlalchemy as sa
from alembic import op

revision = "discord_channels"
down_revision = "saved_matches"


def upgrade() -> None:
    op.add_column("webhooks", sa.Column("owned", sa.Boolean))
    op.create_table(
        "discord_setups",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("due_at", sa.DateTime, index=True),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "discord_hosts",
        sa.Column("scope", sa.Text, primary_key=True),
        sa.Column("host_id", sa.Text, primary_key=True),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("code_hash", sa.Text, index=True),
        sa.Column("code_expires_at", sa.DateTime),
        sa.Column("user_id", sa.Text),
    )
