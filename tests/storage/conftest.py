from contextlib import closing

import pytest

from pptgraph.settings import load_settings
from pptgraph.storage.store import Store


@pytest.fixture
def store(database):
    opened = Store(load_settings())
    with closing(opened.database):
        yield opened


@pytest.fixture
def has_ready_tables():
    """These tests are also about how a database is set up."""
    return False
