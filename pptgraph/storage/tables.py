"""Our own tables. A change here needs a migration in migrations/versions."""

from collections.abc import Callable

from sqlalchemy import JSON, BigInteger, Column, Dialect, Double, Index, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()


class _Bytes(LargeBinary):
    """SQLite lets a column hold a value of any type. One that is not bytes is read as empty, and fails its check."""

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[object], bytes]:
        return lambda value: value if isinstance(value, bytes) else b""


threads = Table(
    "pptgraph_threads",
    metadata,
    Column("id", String(64), primary_key=True),
    # Who signed in to the page to make it; otherwise empty.
    Column("owner", String(64), nullable=False),
    # Messages that were accepted but may not have reached a checkpoint.
    Column("inbox", JSON, nullable=False),
    Column("phase", String(16), nullable=False),
    Column("runner", String(32)),
    Column("lock_generation", Integer, nullable=False),
    Column("updated", Double, nullable=False),
    # The number of its latest event, of the last one before its latest message, and of the last before its latest run.
    Column("last_seq", Integer, nullable=False, server_default="0"),
    Column("turn_start", Integer, nullable=False, server_default="0"),
    Column("run_start", Integer, nullable=False, server_default="0"),
)

events = Table(
    "pptgraph_journal",
    metadata,
    Column("thread_id", String(64), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("type", String(16), nullable=False),
    Column("body", JSON, nullable=False),
)

# The commands that were accepted with a key, so that a repeat of one is recognised.
command_keys = Table(
    "pptgraph_command_keys",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("key", String(255), primary_key=True),
    Column("thread_id", String(64), nullable=False, index=True),
    Column("fingerprint", String(64), nullable=False),
    Column("after_seq", Integer, nullable=False),
)

# Paid replies under the name of their task, and files under their hash.
blobs = Table(
    "pptgraph_blobs",
    metadata,
    Column("thread_id", String(64), primary_key=True),
    Column("key", String(255), primary_key=True),
    Column("data", _Bytes, nullable=False),
    # For a file of a series: its name, and the file's number in it. `data` is then a delta from the file `base`.
    Column("series", String(32)),
    Column("position", Integer),
    Column("base", String(255)),
    # The hash of a reply. That of a file is its key.
    Column("digest", String(64)),
    Index("ix_pptgraph_blobs_series", "thread_id", "series", "position"),
)

# What each paid call used. `work` is the deck or the edit that it was made for.
calls = Table(
    "pptgraph_calls",
    metadata,
    Column("thread_id", String(64), nullable=False, index=True),
    Column("work", String(128), nullable=False),
    Column("service", String(16), nullable=False),
    Column("tokens_in", Integer, nullable=False),
    Column("tokens_out", Integer, nullable=False),
    Column("started", Double, nullable=False),
    Column("ended", Double, nullable=False),
)

# What belongs to no thread: saved templates, and what was learned about a service.
shelf = Table(
    "pptgraph_shelf",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("name", String(64), primary_key=True),
    Column("facts", JSON, nullable=False),
    Column("data", _Bytes, nullable=False),
    Column("digest", String(64)),
)

# What was typed, picked or attached on the page, and is not sent yet. The first screen's have no thread id.
drafts = Table(
    "pptgraph_drafts",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("thread_id", String(64), primary_key=True),
    Column("name", String(128), primary_key=True),
    Column("revision", String(64), nullable=False),
    Column("value", JSON, nullable=False),
    Column("data", _Bytes, nullable=False),
    Column("digest", String(64), nullable=False),
    Column("created", Double, nullable=False),
)

# The owners of the HTTP API.
tokens = Table(
    "pptgraph_tokens",
    metadata,
    Column("owner", String(64), primary_key=True),
    # The hash of the owner's token. It is empty once that has been revoked.
    Column("digest", String(64), unique=True),
    # The latest minute since 1970 in which a request came, how many came in it, and how many in all.
    Column("minute", Integer, nullable=False),
    Column("in_minute", Integer, nullable=False),
    Column("requests", BigInteger, nullable=False),
)
