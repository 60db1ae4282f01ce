"""The editor as a Streamlit component. It is mounted once for each of its parts, and the parts share one state."""

from typing import Literal

import streamlit as st

from pptgraph import limits
from pptgraph.runs.view import ThreadView
from pptgraph.ui import routes
from pptgraph.ui.editor.routes import STATIC_FOLDER, THREAD_PATH, script_url
from pptgraph.ui.editor.words import WORDS
from pptgraph.ui.text import localize

Part = Literal["history", "output", "workspace"]

# Streamlit takes a component's script as one text, so this one only loads the modules.
_LOADER = """
export default function (component) {
  import(new URL(component.data.script, location.href)).then(({ mount }) => mount(component));
}
"""
# A picture is sent as Base64, which is a third longer, inside the limit of one file.
_MOST_PICTURE_BYTES = limits.FILE_BYTES * 7 // 10


def show_styles() -> None:
    for path in sorted(STATIC_FOLDER.glob("*.css")):
        st.html(path)


def show_part(part: Part, view: ThreadView, is_open: bool, is_current: bool) -> None:
    """`is_open`: a version can be restored. `is_current`: the latest one can also be changed."""
    data = {
        "part": part,
        "script": script_url("main.js"),
        "address": routes.url(THREAD_PATH, thread_id=view.thread.id),
        "words": {name: localize(phrase) for name, phrase in WORDS.items()},
        "page": {
            "latest": len(view.versions),
            "is_open": is_open,
            "is_current": is_current,
            "most_file_bytes": _MOST_PICTURE_BYTES,
        },
    }
    mount = st.components.v2.component("deck_editor", js=_LOADER, isolate_styles=False)
    width: Literal["content", "stretch"] = "content" if part == "output" else "stretch"
    mount(key=f"editor-{part}", data=data, width=width, on_rerun_change=lambda: None)
