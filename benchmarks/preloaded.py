"""What the fork server imports, so that no command has to. It opens no database and no connection."""

import gc
from importlib import import_module

from pptgraph.messages.exact import exact_command
from pptgraph.models import FrozenModel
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
    "pptgraph.evidence.readers.pdf",
    "xlsxwriter",
)


def _build_models(base: type[FrozenModel]) -> None:
    """Pydantic would build each one on its first use."""
    for model in base.__subclasses__():
        model.model_rebuild(raise_errors=False)
        _build_models(model)


for module in _MODULES:
    import_module(module)
warm_up()
_build_models(FrozenModel)
# This reads every catalogue.
exact_command("continue")
# The first client reads every trusted certificate.
client_for("http://127.0.0.1").close()
gc.freeze()
