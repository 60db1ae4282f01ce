"""The outline under review, editable in place. Its edits are a draft of the thread until they are sent."""

import hashlib
import json

import streamlit as st
from pydantic import TypeAdapter
from typing_extensions import TypedDict

from pptgraph.commands import Approve, Redo
from pptgraph.deck.kind_names import KIND_NAMES
from pptgraph.editing.headings import HEADING_KINDS, LABEL_KIND, with_headings, without_headings
from pptgraph.editing.review import EditedRow, belongs_to_a_chapter
from pptgraph.events import OutlineRow
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.state import plan_in
from pptgraph.storage.drafts import Drafts
from pptgraph.ui.controls import control_key, send
from pptgraph.ui.drafts.component import after_drafts
from pptgraph.ui.drafts.synced import SyncedValue
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit, showing_errors

_NAME = "review"
# How many messages the thread had acted on when the edits were sent with another.
_SENT_AT = f"{_NAME}/sent-at"
_KIND_OF_A_NEW_SLIDE = "cards"
_ENDING_KINDS = ("closing", "sources")
_NUMBER = "{number}"  # The browser fills it in.


class _Outline(TypedDict):
    planned: str
    """The hash of the outline that these rows began as."""
    rows: list[OutlineRow]


_OUTLINE = TypeAdapter(_Outline)


def show_editor(visit: Visit, view: ThreadView, planned: list[OutlineRow]) -> None:
    """Draw the chapters and their slides, and the buttons that approve the outline or ask for another."""
    draft = _draft(visit, view)
    st.subheader(localize(Phrase("Check the outline")), anchor=False)
    st.caption(localize(Phrase("Drag a row by its handle, or move it with the arrow keys. Edits are kept.")))
    with st.container():
        if draft.value["planned"] != _as_planned(view)["planned"]:
            st.warning(localize(Phrase("The outline was changed elsewhere. This is your edit of the earlier one.")))
    st.fragment(draft.show)("outline", **_kinds(visit, view, planned), words=_words())

    redo_key = control_key(view, "redo")
    approve_key = control_key(view, "approve")
    bar = st.container(key="draft-bar")
    with bar, st.container(horizontal=True, vertical_alignment="center"):
        with after_drafts("redo"):
            wants_another = st.button(localize(Phrase("Another outline")), redo_key, icon=":material/refresh:")
        with after_drafts("discard"):
            st.button(localize(Phrase("Discard my edits")), type="tertiary", on_click=draft.clear)
        st.space("stretch")
        with after_drafts("approve"):
            is_approved = st.button(
                localize(Phrase("Write the slides")), approve_key, type="primary", icon=":material/edit:"
            )
    with bar, showing_errors():
        if wants_another:
            draft.confirmed()
            send(visit, view, Redo(), redo_key, on_accepted=draft.clear)
        if is_approved:
            send(visit, view, Approve(outline=_rows_of(draft)), approve_key, on_accepted=draft.clear)


def edited_rows(visit: Visit, view: ThreadView) -> list[EditedRow] | None:
    """Return the outline as the user has edited it, or None if they have not.

    Raises InputError if it has no row, too many, or one with no title, and if another tab has changed it.
    """
    return _rows_of(_draft(visit, view)) if view.situation == "review" else None


def mark_as_sent(visit: Visit, view: ThreadView) -> None:
    """The edits have gone with a message. They are kept until that has been read, since reading it may fail."""
    if view.situation == "review":
        _drafts(visit, view).put(_SENT_AT, view.state["read"])


def forget_if_used(visit: Visit, view: ThreadView) -> None:
    """Erase the edits once the thread has taken them in, or has left its review."""
    drafts = _drafts(visit, view)
    if not drafts.values(f"{_NAME}/"):
        return
    sent_at = drafts.get(_SENT_AT)
    if view.situation != "review" or (sent_at and sent_at.value != view.state["read"]):
        drafts.erase(f"{_NAME}/")


def _drafts(visit: Visit, view: ThreadView) -> Drafts:
    return visit.runs.store.drafts(visit.owner.name, view.thread.id)


def _draft(visit: Visit, view: ThreadView) -> SyncedValue[_Outline]:
    forget_if_used(visit, view)
    return SyncedValue(_drafts(visit, view), _NAME, _OUTLINE, _as_planned(view))


def _as_planned(view: ThreadView) -> _Outline:
    rows = with_headings(plan_in(view.state))
    return _Outline(planned=hashlib.sha256(json.dumps(rows).encode()).hexdigest(), rows=rows)


def _rows_of(draft: SyncedValue[_Outline]) -> list[EditedRow] | None:
    outline = draft.confirmed()
    return without_headings(outline["rows"]) if draft.is_edited else None


def _kinds(visit: Visit, view: ThreadView, planned: list[OutlineRow]) -> dict[str, object]:
    names = {kind: localize(name) for kind, name in ({LABEL_KIND: Phrase("chapter")} | KIND_NAMES).items()}
    has_sources = bool(visit.runs.services.load(view.thread.id, Research, view.state["research"]).sources)
    if not has_sources:
        names["sources"] = localize(Phrase("sources (this deck has none)"))
    has_sections = any(row["kind"] == "section" for row in planned)
    return {
        "kinds": names,
        "unavailableKinds": [] if has_sources else ["sources"],
        "headingKinds": HEADING_KINDS,
        "labelKind": LABEL_KIND,
        "outerKinds": [kind for kind in KIND_NAMES if not belongs_to_a_chapter(kind)],
        "endingKinds": _ENDING_KINDS,
        "newSlideKind": _KIND_OF_A_NEW_SLIDE,
        "newHeadingKind": "section" if has_sections else LABEL_KIND,
    }


def _words() -> dict[str, object]:
    return {
        "addSlide": localize(Phrase("Add a slide")),
        "addChapter": localize(Phrase("Add a chapter")),
        "slide": {
            "handle": localize(Phrase("Move slide {number}", number=_NUMBER)),
            "title": localize(Phrase("Title of slide {number}", number=_NUMBER)),
            "kind": localize(Phrase("Kind of slide {number}", number=_NUMBER)),
            "removal": localize(Phrase("Delete slide {number}", number=_NUMBER)),
        },
        "chapter": {
            "handle": localize(Phrase("Move the heading of chapter {number}", number=_NUMBER)),
            "title": localize(Phrase("Title of chapter {number}", number=_NUMBER)),
            "kind": localize(Phrase("Kind of heading of chapter {number}", number=_NUMBER)),
            "removal": localize(Phrase("Delete the heading of chapter {number}", number=_NUMBER)),
        },
    }
