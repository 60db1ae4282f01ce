"""The fixtures that tests of every folder share."""

import gc
import os
import threading
from contextlib import closing, suppress

import pytest
from hypothesis import HealthCheck, settings

from pptgraph import open_graph
from pptgraph.cli import main
from pptgraph.providers import pace, paid
from pptgraph.runs.service import Runs
from pptgraph.settings import load_settings
from pptgraph.storage.postgres import Postgres
from pptgraph.storage.sqlite import Sqlite
from tests.cluster import Cluster
from tests.programs import CommandResult
from tests.standin.server import Standin

# As in the program itself. The usual threshold has the same objects searched for garbage again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=1500)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_configure():
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def pytest_collection_finish():
    # The modules and the tests stay to the end, so no collection of garbage needs to search them.
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's settings, data or .env, and none waits between retries."""
    for name in [name for name in os.environ if name.startswith(("PPTGRAPH_", "OPENAI_", "TAVILY_", "LANGSMITH_"))]:
        monkeypatch.delenv(name)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PPTGRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(paid, "_FIRST_PAUSE", 0)
    monkeypatch.setattr(pace, "_FIRST_PAUSE", 0)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def standin(monkeypatch):
    """The stand-in for the outside services, with the settings pointed at it."""
    with Standin() as server:
        for name, value in server.settings.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def has_ready_tables():
    """Whether a new database starts as a copy of one that is set up, which is quicker than running every migration."""
    return True


@pytest.fixture(scope="session")
def ready_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ready")
    Sqlite(folder).close()
    return folder / "pptgraph.sqlite"


@pytest.fixture(autouse=True)
def copying_ready_sqlite(has_ready_tables, ready_sqlite, monkeypatch):
    """The copy is made only once a database is opened, so until then the data folder does not exist."""
    real_init = Sqlite.__init__
    copying = threading.Lock()

    def copy_and_open(self, folder):
        with copying, suppress(OSError), (folder / ready_sqlite.name).open("xb") as new_file:
            new_file.write(ready_sqlite.read_bytes())
        real_init(self, folder)

    if has_ready_tables:
        monkeypatch.setattr(Sqlite, "__init__", copy_and_open)


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as started:
        yield started


@pytest.fixture(scope="session")
def ready_postgres(cluster):
    url = cluster.new_database()
    with closing(Postgres(url)) as database:
        database.open_checkpoints()
    return url


@pytest.fixture
def postgres(cluster, has_ready_tables, ready_postgres, monkeypatch):
    """The URL of a PostgreSQL database that holds no data, with the settings pointed at it."""
    url = cluster.new_database(copy_of=ready_postgres if has_ready_tables else None)
    monkeypatch.setenv("PPTGRAPH_DATABASE_URL", url)
    return url


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database(request):
    """Runs the test once on each database. It is PostgreSQL's URL, or None for SQLite."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


@pytest.fixture
def graph(standin, database):
    with open_graph() as opened:
        yield opened


@pytest.fixture
def runs(standin, database):
    with closing(Runs(load_settings())) as opened:
        yield opened


@pytest.fixture
def cli(capsys, monkeypatch):
    """The command line, in this process."""
    opened = []
    real_init = Runs.__init__

    def recording(self, *arguments, **options):
        real_init(self, *arguments, **options)
        opened.append(self)

    def run(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(Runs, "__init__", recording)
            code = main.run([str(argument) for argument in arguments])
        return CommandResult(code, *capsys.readouterr())

    yield run
    for service in opened:
        service.close()
