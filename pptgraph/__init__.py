"""pptgraph turns one sentence into a PowerPoint deck. `__all__` is the public API; all else is private."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from pptgraph.errors import BusyError, InputError, PptgraphError

if TYPE_CHECKING:
    from pptgraph.runs.functions import check, refresh, render
    from pptgraph.runs.python_api import build_graph, open_graph

__all__ = ["BusyError", "InputError", "PptgraphError", "build_graph", "check", "open_graph", "refresh", "render"]

# A clone without symbolic links has a plain file in place of the link to each of the root's folders, such as graph/.
if Path(__file__).with_name("graph").is_file():
    __path__.append(str(Path(__file__).parents[1]))


def __getattr__(name: str) -> Any:
    """LangGraph takes a second to import, which commands that do not need it should not pay."""
    if name in ("build_graph", "open_graph"):
        from pptgraph.runs import python_api

        return getattr(python_api, name)
    if name in ("check", "refresh", "render"):
        from pptgraph.runs import functions

        return getattr(functions, name)
    raise AttributeError(f"module 'pptgraph' has no attribute {name!r}")
