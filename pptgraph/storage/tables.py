"""Our own tables. A change here needs a migration in migrations/versions."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

threads = Table(
    "pptgraph_threads",
    metadata,
    Column("id", String(64), primary_key=True),
    # Messages that were accepted but may not have reached a checkpoint.
    Column("inbox", JSON, nullable=False),
    Column("phase", String(16), nullable=False),
    Column("stop", Boolean, nullable=False),
    Column("runner", String(32)),
    Column("lock_generation", Integer, nullable=False),
    Column("updated", Double, nullable=False),
)
events = Table(
    "pptgraph_events",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("thread_id", String(64), nullable=False, index=True),
    Column("body", JSON, nullable=False),
    # Followers keep their place by id, so the id of a deleted event must not come again.
    sqlite_autoincrement=True,
)
# Paid replies under the name of their task, and files under their hash.
blobs = Table(
    "pptgraph_blobs",
    metadata,
    Column("thread_id", String(64), primary_key=True),
    Column("key", String(255), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
