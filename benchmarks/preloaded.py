"""What the fork server imports, so that no command has to. It opens no database and no connection."""

import gc
from importlib import import_module

from pptgraph.providers.network import client_for
from pptgraph.runtime.warming import warm_up

_MODULES = (
    "benchmarks.forking",
    "pptgraph.cli.conversation",
    "pptgraph.runs.agent",
    "pptgraph.runs.runner",
    "pptgraph.runs.submission",
    "pptgraph.providers.chat",
    "pptgraph.storage.postgres",
    "pptgraph.storage.sqlite",
    "langgraph.checkpoint.postgres",
    "langgraph.checkpoint.sqlite",
    "openai.resources.chat",
    "duckdb",
)

for module in _MODULES:
    import_module(module)
warm_up()
# The first client reads every trusted certificate.
client_for("http://127.0.0.1").close()
gc.freeze()
