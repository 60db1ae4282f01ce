"""Pictures of slides, in a grid."""

from collections.abc import Callable, Sequence

import streamlit as st

from pptgraph.runs.previews import Exact

Shown = str | bytes

_WAITING = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="960" height="540"><path d="M0 0H960V540H0Z" fill="#F3F5FA"/></svg>'
)
_LOOK_AGAIN = 1.0


def tile(
    key: str, picture: Shown | None, label: str, chosen: bool = False, choose: Callable[[], None] | None = None
) -> None:
    with st.container(key=f"tile-{key}{'-chosen' * chosen}"):
        st.image(picture or _WAITING, width="stretch")
        if choose:
            st.button(label, f"choose-{key}", type="tertiary", on_click=choose, width="stretch")
        else:
            st.caption(label)


def grid(pictures: Sequence[Shown | None]) -> None:
    with st.container(key="tiles-drafts"):
        for number, picture in enumerate(pictures, 1):
            tile(f"draft-{number}", picture, str(number))


def exact_when_ready(ask: Callable[[], Exact | None]) -> Exact | None:
    """While LibreOffice is still drawing, the page is run again as soon as it has finished."""

    @st.fragment(run_every=_LOOK_AGAIN)
    def wait() -> None:
        if ask() is not None:
            st.rerun()

    if (exact := ask()) is None:
        wait()
    return exact
