"""The lifetimes of sign-in links and browser sessions."""

import sqlalchemy as sa
from alembic import op

revision = "sign_ins"
down_revision = "messages"


def upgrade() -> None:
    op.create_table(
        "token_lifetimes",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.DateTime, nullable=False, index=True),
    )
