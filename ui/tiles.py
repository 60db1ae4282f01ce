"""Pictures of slides, in a grid. `page.css` lays out each container whose key begins with "tiles" or "tile-"."""

from collections.abc import Callable, Sequence

import streamlit as st

from pptgraph.i18n import Phrase
from pptgraph.runs.previews import ExactPreview, Previews
from pptgraph.ui.text import localize

SlidePicture = str | bytes
"""An SVG as text, or the bytes of a picture that LibreOffice drew."""

_BLANK_SLIDE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="960" height="540"><path d="M0 0H960V540H0Z" fill="#F3F5FA"/></svg>'
)
_EXACT_POLL_SECONDS = 1.0


def show_tile(key: str, picture: SlidePicture, label: str, on_click: Callable[[], None], is_chosen: bool) -> None:
    """Draw a picture that can be clicked, with its Markdown label under it."""
    with st.container(key=f"tile-{key}-chosen" if is_chosen else f"tile-{key}"):
        st.image(picture, width="stretch", alt="")
        st.button(label, f"choose-{key}", type="tertiary", on_click=on_click, width="stretch")


def show_grid(pictures: Sequence[SlidePicture | None]) -> None:
    """Draw numbered slides, with a blank one for each None."""
    with st.container(key="tiles-drafts"):
        for number, picture in enumerate(pictures, 1):
            with st.container(key=f"tile-draft-{number}"):
                st.image(
                    picture or _BLANK_SLIDE, width="stretch", alt=localize(Phrase("Slide {number}", number=number))
                )
                st.caption(str(number))


def exact_when_ready(previews: Previews, identity: bytes, make_pptx: Callable[[], bytes]) -> ExactPreview | None:
    """Return `previews.exact`. If that is still being drawn, the page is drawn again as soon as it is ready."""

    @st.fragment(run_every=_EXACT_POLL_SECONDS)
    def redraw_when_ready() -> None:
        if previews.exact(identity, make_pptx) is not None:
            st.rerun()

    exact = previews.exact(identity, make_pptx)
    if exact is None:
        redraw_when_ready()
    return exact
