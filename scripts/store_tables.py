"""Store a thread, drafts and a token, as fixtures that later releases must open. Run it once for each new revision."""

import sys
from unittest.mock import patch

import sqlalchemy as sa

from benchmarks.rig import DATABASES, open_rig
from pptgraph.runs.owners import Owner
from pptgraph.storage.drafts import Draft
from pptgraph.ui.drafts.stored_files import Attached, StoredFiles
from scripts.store_threads import STORED, write_dump
from tests.runs.driving import MAKE_SMALL, run

_MEMO = b"Tea sales rose 12%."


def store_tables(database: str) -> None:
    """Fill an empty database of this kind, and write its dump. Exits if that dump exists."""
    with open_rig(database) as rig:
        store = rig.runs.store
        ((revision,),) = store.database.execute(sa.text("SELECT version_num FROM pptgraph_version"))
        path = STORED / f"tables-{revision}.{database.lower()}.sql.xz"
        if path.exists():
            sys.exit(f"{path.name} exists, and a stored dump is never made again.")
        # Only a token's hash is stored, so the test has to know the token.
        with patch("secrets.token_urlsafe", side_effect=["stored", "revoked"]):
            store.tokens.count_request(store.tokens.add("ada"))
            store.tokens.add("bo")
        store.tokens.remove("bo")
        run(rig.runs, MAKE_SMALL, "finished", Owner("ada"))
        drafts = store.drafts("ada", "finished")
        drafts.add("message/value", Draft("shorten 第2页", revision="0123456789abcdef.00000001"))
        StoredFiles(drafts, "message").add("0123456789abcdef", Attached(name="memo.md", size=len(_MEMO)), _MEMO)
        write_dump(rig, path)


if __name__ == "__main__":
    for database_name in DATABASES:
        store_tables(database_name)
