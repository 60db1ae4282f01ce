"""Threads, their events, replies, files and calls; and the shelf."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "pptgraph_threads",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("owner", sa.String(64), nullable=False),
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
    op.create_table(
        "pptgraph_calls",
        sa.Column("thread_id", sa.String(64), nullable=False),
        sa.Column("work", sa.String(128), nullable=False),
        sa.Column("service", sa.String(16), nullable=False),
        sa.Column("tokens_in", sa.Integer, nullable=False),
        sa.Column("tokens_out", sa.Integer, nullable=False),
        sa.Column("started", sa.Double, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
        if_not_exists=True,
    )
    op.create_index("ix_pptgraph_calls_thread_id", "pptgraph_calls", ["thread_id"], if_not_exists=True)
    op.create_table(
        "pptgraph_shelf",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("name", sa.String(64), primary_key=True),
        sa.Column("facts", sa.JSON, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        if_not_exists=True,
    )
