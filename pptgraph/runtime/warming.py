"""Doing once, while a call is open or the user reads, what would otherwise hold up the next step."""

import threading
import time
from functools import cache
from importlib import import_module

from pptgraph import prompts
from pptgraph.blocks.catalogue import BLOCKS, CHOICES
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.memory import import_quickly
from pptgraph.replies.strict import strict_properties
from pptgraph.themes.building import theme_named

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


@cache
def warm_up_rendering() -> None:
    """Write a small deck in the background, once, so that the first edit is no slower than the next."""

    def write_a_deck() -> None:
        from pptgraph.imported.writing import write_deck  # slow to import

        blocks = [CHOICES[name][0].example(name, "en", 3) for name in ("column", "table")]
        slides = [BlockSlide(title=block.kind, notes=block.kind, blocks=[block]) for block in blocks]
        write_deck(Deck(slides=slides), theme_named("business"), load_file=lambda _key: b"")

    threading.Thread(target=write_a_deck, daemon=True).start()
