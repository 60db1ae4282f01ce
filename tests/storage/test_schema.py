from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from pptgraph import InputError
from pptgraph.settings import load_settings
from pptgraph.storage.store import Store
from pptgraph.storage.tables import metadata


def test_the_migrations_give_the_schema(runs):
    def ours(name, kind, _):
        return kind != "table" or name.startswith("pptgraph_")

    with runs.store.database.engine.connect() as connection:
        context = MigrationContext.configure(
            connection, opts={"include_name": ours, "version_table": "pptgraph_version"}
        )
        assert compare_metadata(context, metadata) == []


def test_processes_that_start_together_take_turns_to_make_the_tables(database):
    with ThreadPoolExecutor(6) as pool:
        stores = list(pool.map(lambda _: Store(load_settings()), range(6)))
    for store in stores:
        assert store.threads.all() == []
        store.database.close()


def test_a_database_from_a_newer_release_is_refused(runs):
    runs.store.database.execute(sa.text("UPDATE pptgraph_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer pptgraph"):
        Store(load_settings())
