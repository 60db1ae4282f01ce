"""The tokens of the HTTP API."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "pptgraph_tokens",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("digest", sa.String(64), unique=True),
        sa.Column("minute", sa.Integer, nullable=False),
        sa.Column("in_minute", sa.Integer, nullable=False),
        sa.Column("requests", sa.BigInteger, nullable=False),
        if_not_exists=True,
    )
