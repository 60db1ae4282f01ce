"""What every part of the page works with: the services, the visitor, and the page's address."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pptgraph.errors import PptgraphError
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.runs.owners import Owner
from pptgraph.runs.previews import Previews
from pptgraph.runs.service import Runs
from pptgraph.runtime.brand_library import BrandLibrary
from pptgraph.runtime.template_library import TemplateLibrary
from pptgraph.ui.text import escape_markdown, localize

_NOTICE_KEY = "notice"


@dataclass(frozen=True)
class Visit:
    """One visitor's access to the services."""

    runs: Runs
    previews: Previews
    owner: Owner

    @property
    def is_signed_in(self) -> bool:
        """False on a page with no sign-in, which is on loopback and has one user."""
        return bool(self.owner.name)

    @property
    def templates(self) -> TemplateLibrary:
        """The visitor's saved templates."""
        return self.runs.services.template_library(self.owner.name)

    @property
    def brands(self) -> BrandLibrary:
        """The visitor's saved brands."""
        return self.runs.services.brand_library(self.owner.name)


def open_thread(thread_id: str) -> None:
    """Point the page's address at this thread."""
    st.query_params.from_dict({"thread": thread_id})


def open_settings() -> None:
    """Point the page's address at the settings."""
    st.query_params.from_dict({"settings": "1"})


def open_start(notice: Phrase | None = None) -> None:
    """Point the page's address at the first screen, which shows the notice. A rerun would drop a toast made now."""
    st.query_params.clear()
    st.session_state[_NOTICE_KEY] = notice


def show_notice() -> None:
    """Show what `open_start` was given, once."""
    if notice := st.session_state.pop(_NOTICE_KEY, None):
        st.toast(localize(notice))


def thread_in_address() -> str | None:
    """Return the id of the thread that the page's address names, if it names one."""
    return st.query_params.get("thread")


def as_file(upload: UploadedFile) -> File:
    """Return the name and the bytes of an upload."""
    return File(upload.name, upload.getvalue())


@contextmanager
def showing_errors() -> Iterator[None]:
    """Show any of our errors in place, in the browser's language, and go on with the rest of the page."""
    try:
        yield
    except PptgraphError as error:
        st.error(escape_markdown(localize(error)))
