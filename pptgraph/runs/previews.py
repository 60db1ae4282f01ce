"""Pictures of slides: SVG at once, and exact ones from LibreOffice where it is installed."""

import hashlib
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from cachetools import LRUCache, cachedmethod

from pptgraph.composition.fit import fit
from pptgraph.composition.page import InDeck
from pptgraph.composition.pages import lay_out
from pptgraph.composition.trim import trim_to_fit
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_pictures import map_picture_places
from pptgraph.errors import InputError
from pptgraph.evidence.retrieval.research import Research
from pptgraph.graph.flow import FLOW
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.parts import Picture
from pptgraph.pictures import as_data_uri
from pptgraph.planning.assembly import assemble
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.rendering.pdf import convert_to_pdf, find_libreoffice, pages_as_pictures
from pptgraph.rendering.svg import page_svg
from pptgraph.rendering.unlinking import without_linked_files
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.services import Services
from pptgraph.runtime.state import State, brief_of, pictures_for, plan_in, written_slides
from pptgraph.themes.model import Theme

_EXACT_WIDTH = 1280
_DECKS_CACHED = 16
_DRAFTS_CACHED = 400
# A picture that is still being made: its room is kept, and shown empty.
_AWAITED_PICTURE = Picture(file="")


class ExactPreview(NamedTuple):
    """A deck as LibreOffice draws it. Both fields are empty where that is missing or has failed."""

    pdf: bytes = b""
    pages: tuple[bytes, ...] = ()


def deck_svgs(deck: Deck, theme: Theme) -> list[str]:
    """One SVG for each page of the deck."""
    return [page_svg(page, theme, number) for number, page in enumerate(lay_out(deck, theme), 1)]


def _draft_key(
    _previews: "Previews", thread_id: str, brief: Brief, slide: BaseSlide, number: int
) -> tuple[object, ...]:
    return thread_id, brief.look_identity, brief.language, slide.model_dump_json(), number


class Previews:
    """Draws slides for the page, and caches them, since the page asks for the same ones again and again."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._office = ThreadPoolExecutor(max_workers=1)
        self._lock = threading.Lock()
        self._drafts: LRUCache[object, str | None] = LRUCache(_DRAFTS_CACHED)
        self._exact: LRUCache[bytes, Future[ExactPreview]] = LRUCache(_DECKS_CACHED)

    def drafts(self, view: ThreadView) -> list[str | None]:
        """An SVG for each slide that is being written, with None for one that is not ready. Empty at other times."""
        state = view.state
        stage = state.get("stage", "")
        has_drafts = stage == "CONTENT" or (FLOW.comes_after(stage, "CONTENT") and stage != "SUCCESS")
        if not has_drafts:
            return []
        brief = brief_of(state)
        plan = plan_in(state)
        written = written_slides(state)
        research = self._services.load(view.thread.id, Research, state["research"])
        slides = {slide.id: slide for slide in assemble(plan, written, research.sources, labels_for(brief.language))}

        drafts: list[str | None] = []
        for number, planned in enumerate(plan, 1):
            is_ready = planned.id in slides and (planned.id in written or not planned.needs_writing)
            if is_ready and not planned.is_imported:
                slide = _with_picture_so_far(slides[planned.id], planned, state)
                drafts.append(self._draw_draft(view.thread.id, brief, slide, number))
            else:
                drafts.append(None)
        return drafts

    def exact(self, identity: bytes, make_pptx: Callable[[], bytes]) -> ExactPreview | None:
        """None while it is being drawn, in the background. `identity` tells one deck from another."""
        if not find_libreoffice():
            return ExactPreview()
        drawing = self._exact_drawing(identity, make_pptx, tries_again=False)
        return drawing.result() if drawing.done() else None

    def wait_for_exact(self, identity: bytes, make_pptx: Callable[[], bytes]) -> ExactPreview:
        """Raises InputError if LibreOffice fails. The next call then tries again."""
        preview = self._exact_drawing(identity, make_pptx, tries_again=True).result()
        if not preview.pdf:
            raise InputError(
                Phrase(
                    "LibreOffice could not make the PDF. Try again; "
                    "if it keeps failing, check that Impress is installed."
                )
            )
        return preview

    def _exact_drawing(
        self, identity: bytes, make_pptx: Callable[[], bytes], tries_again: bool
    ) -> Future[ExactPreview]:
        key = hashlib.sha256(identity).digest()
        with self._lock:
            drawing = self._exact.get(key)
            if drawing is None or (tries_again and _has_failed(drawing)):
                drawing = self._exact[key] = self._office.submit(_draw_exactly, make_pptx)
        return drawing

    @cachedmethod(lambda self: self._drafts, key=_draft_key, lock=lambda self: self._lock)
    def _draw_draft(self, thread_id: str, brief: Brief, slide: BaseSlide, number: int) -> str | None:
        def with_data(picture: Picture | None) -> Picture | None:
            if not (picture and picture.file):
                return picture
            return picture.copy_with(file=as_data_uri(self._store.blobs(thread_id).load(picture.file)))

        slide = map_picture_places(slide, with_data)
        theme = self._services.theme(thread_id, brief)
        page = fit(trim_to_fit(slide, theme, labels_for(brief.language)), theme, InDeck(language=brief.language))
        return page_svg(page, theme, number) if page else None


def _with_picture_so_far(slide: BaseSlide, planned: PlannedSlide, state: State) -> BaseSlide:
    waiting = list(pictures_for(state, planned))
    if planned.kind in FRAME_KINDS and not (waiting or planned.picture):
        return slide
    return map_picture_places(slide, lambda _picture: waiting.pop(0) if waiting else _AWAITED_PICTURE)


def _has_failed(drawing: Future[ExactPreview]) -> bool:
    return drawing.done() and (drawing.exception() is not None or not drawing.result().pdf)


def _draw_exactly(make_pptx: Callable[[], bytes]) -> ExactPreview:
    try:
        pdf = convert_to_pdf(without_linked_files(make_pptx()))
    except InputError:
        return ExactPreview()
    return ExactPreview(pdf, tuple(pages_as_pictures(pdf, _EXACT_WIDTH)))
