"""The API in this process, on SQLite."""

from contextlib import closing

import pytest
from starlette.testclient import TestClient

from pptgraph.api.app import make_app
from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings
from tests.api.clients import bearer


@pytest.fixture
def service(standin):
    with closing(Runs(load_settings())) as runs:
        yield runs


@pytest.fixture
def client(service):
    """It sends the token of the owner ada."""
    with TestClient(make_app(service), headers=bearer(service.store.tokens.add("ada"))) as opened:
        yield opened
