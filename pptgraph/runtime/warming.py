"""Doing once, while the first call is open, what the later states would otherwise hold their calls up for."""

import threading
import time
from functools import cache
from importlib import import_module

from pptgraph import prompts
from pptgraph.blocks.catalogue import BLOCKS
from pptgraph.deck.model import Deck
from pptgraph.memory import import_quickly
from pptgraph.replies.strict import strict_properties

# In the order in which a deck needs them.
_MODULES = (
    "pptgraph.providers.search",
    "bm25s",
    "pptgraph.inline_markdown",
    "pptgraph.providers.images",
    "openai.resources.images",
    "pptgraph.imported.writing",
)
_PROMPTS = ("_brief", "_asks", "_sources", "storyline", "outline", "picture", "slide", "notes")
# The work would hold up the first call, so it waits until that has left.
_SECONDS_BEFORE_WARMING_UP = 0.4


@cache
def warm_up_soon() -> None:
    """Begin to warm up in the background, the first time that it is called."""
    import_quickly("pptgraph.providers.chat")

    def wait_and_warm_up() -> None:
        time.sleep(_SECONDS_BEFORE_WARMING_UP)
        warm_up()

    threading.Thread(target=wait_and_warm_up, daemon=True).start()


def warm_up() -> None:
    """Import the libraries, compile the prompts, and have pydantic build the models that it builds on first use."""
    for module in _MODULES:
        import_module(module)
    for prompt in _PROMPTS:
        prompts.load(prompt)
    for block_type in BLOCKS.values():
        strict_properties(block_type)
    Deck.model_rebuild()
