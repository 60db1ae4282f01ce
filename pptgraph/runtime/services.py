"""The services that nodes use. Each is made, and its library imported, when it is first needed."""

import hashlib
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

from cachetools import LRUCache
from pydantic import BaseModel

from pptgraph.evidence.document import Document
from pptgraph.evidence.queries.database import Database, database_of
from pptgraph.evidence.retrieval.research import TableFile
from pptgraph.evidence.tables.understanding import tables_for_queries
from pptgraph.memory import cycle_collection_paused
from pptgraph.pictures import as_data_uri
from pptgraph.planning.brief import Brief
from pptgraph.providers.context import lower_budget
from pptgraph.providers.dialect import Dialect, first_dialect
from pptgraph.providers.slots import Slots
from pptgraph.runtime.brand_library import BrandLibrary
from pptgraph.runtime.head_starts import HeadStarts
from pptgraph.runtime.template_library import TemplateLibrary
from pptgraph.settings import Settings
from pptgraph.storage.store import Store
from pptgraph.themes.building import PAGE_SIZES, build_theme
from pptgraph.themes.model import Theme

if TYPE_CHECKING:
    from pptgraph.providers.chat import Chat
    from pptgraph.providers.images import Images
    from pptgraph.providers.search import Search

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

_FILES_CACHED = 24
_THREADS_COUNTED = 10_000


class Services:
    """The store and the outside services of one process. They are shared by all its runs, in any thread."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.slots = Slots(settings.concurrency)
        self.head_starts = HeadStarts()
        self._store: Store | None = None
        self._clients: dict[str, Any] = {}
        self._clients_lock = threading.RLock()
        self._files: LRUCache[object, Any] = LRUCache(_FILES_CACHED)
        self._files_lock = threading.RLock()
        self._event_counts: LRUCache[str, int] = LRUCache(_THREADS_COUNTED)
        self._event_counts_lock = threading.Lock()
        self._ends_of_waits: LRUCache[str, float] = LRUCache(_THREADS_COUNTED)

    def configure(self, settings: Settings) -> None:
        """Calls that start from now on use these settings. The database stays."""
        self.settings = settings
        self.slots = Slots(settings.concurrency)
        self._clients = {}

    def close(self) -> None:
        if self._store:
            self._store.database.close()

    @property
    def store(self) -> Store:
        if self._store is None:
            with self._clients_lock:
                self._store = self._store or Store(self.settings)
        return self._store

    @property
    def chat(self) -> "Chat":
        from pptgraph.providers.chat import Chat

        def make() -> Chat:
            facts = {name: value for name, value in self._chat_facts.items() if name in Dialect._fields}
            return Chat(self.settings, first_dialect(self.settings)._replace(**facts), self.remember_dialect)

        return self._client("chat", make)

    @property
    def search(self) -> "Search":
        from pptgraph.providers.search import Search

        return self._client("search", lambda: Search(self.settings))

    @property
    def images(self) -> "Images":
        from pptgraph.providers.images import Images

        return self._client("images", lambda: Images(self.settings))

    @property
    def prompt_tokens(self) -> int:
        """The setting, or less if the chat service has found that too long."""
        return int(min(self.settings.prompt_tokens, self._chat_facts.get("prompt_tokens", self.settings.prompt_tokens)))

    def shorten_prompts(self, messages: Sequence[tuple[str, str]], budget: int, service_words: str) -> bool:
        """Lower the budget after these messages, which were made for `budget`, were too long. False if it cannot be."""
        lower = lower_budget(messages, budget, service_words)
        with self._clients_lock:
            if lower < self.prompt_tokens:
                self._remember(prompt_tokens=lower)
        return self.prompt_tokens < budget

    def remember_dialect(self, dialect: Dialect) -> None:
        """Record the form of request that the chat service accepts, so that no later process tries the others first."""
        self._remember(**dialect._asdict())

    def forget_chat_facts(self) -> None:
        self.store.service_facts.remove(self._chat_service_key)
        self._clients = {}

    def is_wait_news(self, thread_id: str, seconds: float) -> bool:
        """Whether a wait of so long from now ends clearly later than the one that the thread was last told of."""
        end = time.monotonic() + seconds
        with self._clients_lock:
            is_news = end > self._ends_of_waits.get(thread_id, 0) + 1
            if is_news:
                self._ends_of_waits[thread_id] = end
        return is_news

    def template_library(self, owner: str = "") -> TemplateLibrary:
        return TemplateLibrary(self.store.templates(owner))

    def brand_library(self, owner: str = "") -> BrandLibrary:
        return BrandLibrary(self.store.brands(owner))

    def load(self, thread_id: str, model: type[M], key: str) -> M:
        """A thread's stored JSON file as a model. The many tasks of a deck that read it share one object."""
        return self._cached((model, key), lambda: model.model_validate_json(self.store.blobs(thread_id).load(key)))

    def file(self, thread_id: str, key: str) -> bytes:
        """A thread's stored file, from memory if it was used lately."""
        return self._cached(key, lambda: self.store.blobs(thread_id).load(key))

    def database(self, thread_id: str, files: Sequence[TableFile]) -> Database:
        """The tables of a thread's files, ready to query. The tasks of a deck share one copy."""

        def make() -> Database:
            documents = {}
            for file in files:
                document = self.load(thread_id, Document, file.key)
                sheets, _warnings = tables_for_queries(document, file.descriptions, "en")
                documents[file.key] = document.model_copy(update={"sheets": sheets})
            return database_of(documents)

        return self._cached((Database, *(file.model_dump_json() for file in files)), make)

    def theme(self, thread_id: str, brief: Brief) -> Theme:
        """The look of the brief's template, or else its theme with its design and brand."""
        template = brief.template
        if template is None:
            return self._cached((Theme, thread_id, brief.look_identity), lambda: self._built_theme(thread_id, brief))
        from pptgraph.templates.reading import theme_of

        cache_key = (template.key, *template.layouts.values())
        return self._cached(
            cache_key, lambda: theme_of(self.store.blobs(thread_id).load(template.key), template.layouts)
        )

    def _built_theme(self, thread_id: str, brief: Brief) -> Theme:
        brand = brief.brand
        if brand and brand.logo:
            logo_uri = as_data_uri(self.store.blobs(thread_id).load(brand.logo.file))
            brand = brand.copy_with(logo=brand.logo.copy_with(file=logo_uri))
        return build_theme(brief.theme, PAGE_SIZES[brief.options.size], brief.design, brand)

    def next_event_number(self, thread_id: str) -> int:
        """For a thread on the caller's own checkpointer, whose events are not stored: counted in this process."""
        with self._event_counts_lock:
            self._event_counts[thread_id] = self._event_counts.get(thread_id, 0) + 1
            return self._event_counts[thread_id]

    @property
    def _chat_facts(self) -> dict[str, Any]:
        """What has been found out about the chat service, by this process or an earlier one."""

        def load() -> dict[str, Any]:
            remembered = self.store.service_facts.get(self._chat_service_key)
            return dict(remembered.facts) if remembered else {}

        return self._client("chat facts", load)

    def _remember(self, **facts: object) -> None:
        with self._clients_lock:
            self._chat_facts.update(facts)
            self.store.service_facts.put(self._chat_service_key, self._chat_facts)

    @property
    def _chat_service_key(self) -> str:
        return hashlib.sha256(f"{self.settings.base_url} {self.settings.model}".encode()).hexdigest()

    def _client(self, name: str, make: Callable[[], T]) -> T:
        with self._clients_lock:
            if name not in self._clients:
                self._clients[name] = make()
            return cast(T, self._clients[name])

    def _cached(self, key: object, make: Callable[[], T]) -> T:
        """The lock is held while the value is made, so that tasks that start together do not each make it."""
        with self._files_lock:
            if key not in self._files:
                with cycle_collection_paused():
                    self._files[key] = make()
            return cast(T, self._files[key])
