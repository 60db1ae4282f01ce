"""Downloading a deck: the buttons, and the route that they lead to."""

from html import escape
from typing import Literal

import streamlit as st
from starlette.responses import Response

from pptgraph.i18n import Phrase
from pptgraph.storage.store import Version, file_name
from pptgraph.ui import routes
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit

ButtonType = Literal["primary", "secondary"]

_PPTX_PATH = "threads/{thread_id}/versions/{number:int}/deck.pptx"
PPTX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


def show_pptx_download(data: bytes, name: str, key: str, button_type: ButtonType = "primary") -> None:
    """Draw a button that downloads these bytes as a .pptx file of this name."""
    st.download_button(
        localize(Phrase("Download .pptx")),
        data,
        file_name=name,
        mime=PPTX_MEDIA_TYPE,
        key=key,
        type=button_type,
        icon=":material/download:",
        on_click="ignore",
    )


def pptx_url(thread_id: str, number: int) -> str:
    """Return the address of this version's .pptx file."""
    return routes.url(_PPTX_PATH, thread_id=thread_id, number=number)


def show_download_link(label: Phrase, url: str, button_type: ButtonType = "primary") -> None:
    """Draw a link, which looks like a button, to a file that one of our routes serves."""
    link = f'<a class="download {button_type}" href="{escape(url)}" download>{escape(localize(label))}</a>'
    st.html(link, width="content")


def show_version_download(visit: Visit, thread_id: str, version: Version, button_type: ButtonType = "primary") -> None:
    """Draw a button that downloads this version's .pptx file."""
    show_download_link(Phrase("Download .pptx"), pptx_url(thread_id, version["number"]), button_type)


def _serve_pptx(call: routes.Call, thread_id: str, number: int) -> Response:
    version = call.view(thread_id).version(number)
    data = call.visit.runs.services.file(thread_id, version["pptx"])
    return routes.attachment(data, file_name(version["title"], number), PPTX_MEDIA_TYPE)


ROUTES = [routes.get(_PPTX_PATH, _serve_pptx)]
