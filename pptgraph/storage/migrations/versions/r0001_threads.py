"""Threads, their events, and their stored replies and files."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "pptgraph_threads",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("inbox", sa.JSON, nullable=False),
        sa.Column("phase", sa.String(16), nullable=False),
        sa.Column("stop", sa.Boolean, nullable=False),
        sa.Column("runner", sa.String(32)),
        sa.Column("lock_generation", sa.Integer, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        if_not_exists=True,
    )
    op.create_table(
        "pptgraph_events",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("thread_id", sa.String(64), nullable=False),
        sa.Column("body", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
        if_not_exists=True,
    )
    op.create_index("ix_pptgraph_events_thread_id", "pptgraph_events", ["thread_id"], if_not_exists=True)
    op.create_table(
        "pptgraph_blobs",
        sa.Column("thread_id", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(255), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
        if_not_exists=True,
    )
