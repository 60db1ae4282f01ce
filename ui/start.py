"""The first screen: a request with its files and look, an outline that needs no model, or a deck to import."""

from collections.abc import Callable
from importlib.resources import files

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pptgraph.commands import Import, Make
from pptgraph.errors import InputError
from pptgraph.evidence.readers import SUFFIXES
from pptgraph.files import File
from pptgraph.i18n import SOURCE_LANGUAGE, Phrase
from pptgraph.imported.checking import check_importable
from pptgraph.outline.files import deck_from_text
from pptgraph.planning.options import Options
from pptgraph.rendering.pptx import render_pptx
from pptgraph.runs.previews import deck_svgs
from pptgraph.runs.service import new_thread_id
from pptgraph.settings import Settings
from pptgraph.storage.store import file_name
from pptgraph.ui import material, setup
from pptgraph.ui.downloads import show_pptx_download
from pptgraph.ui.drafts.choices import Choices
from pptgraph.ui.drafts.component import after_drafts
from pptgraph.ui.drafts.files import FileBox
from pptgraph.ui.drafts.text import TextBox
from pptgraph.ui.looks import LookPicker
from pptgraph.ui.text import browser_language, escape_markdown, localize
from pptgraph.ui.tiles import show_grid
from pptgraph.ui.visit import Visit, open_thread, show_notice, showing_errors

_EXAMPLE_REQUESTS = (
    Phrase("12 slides on solid-state batteries for investors"),
    Phrase("A short talk on the history of coffee"),
    Phrase("A quarterly review from my spreadsheet"),
)
_TABS = {
    "request": Phrase("From a request"),
    "outline": Phrase("From an outline, with no model"),
    "import": Phrase("From a deck that you have"),
}
_DENSITIES = {
    "auto": Phrase("Density: automatic"),
    "talk": Phrase("Light, for a talk"),
    "read": Phrase("Full, for reading"),
}
_DENSITY_WIDTH = 180


def show_heading() -> None:
    """Draw the line that says what pptgraph does."""
    st.title(localize(Phrase("One sentence in, a deck out")), anchor=False)
    st.caption(localize(Phrase("Researched, checked against its sources, and fully editable.")))


def show(visit: Visit) -> None:
    """Draw the first screen. Until a model is configured, the set-up stands in place of the request."""
    show_notice()
    show_heading()
    # The address names the tab, so that a reload comes back to it.
    named_tab = st.query_params.get("start", "")
    labels = {tab: localize(label) for tab, label in _TABS.items()}
    tab = st.pills(
        "pptgraph",
        list(labels),
        default=named_tab if named_tab in labels else "request",
        required=True,
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        key="start-tab",
        on_change=lambda: st.query_params.update(start=st.session_state["start-tab"]),
    )
    if tab == "outline":
        _show_outline_form(visit)
    elif tab == "import":
        _show_import_form(visit)
    elif visit.runs.settings.has_model:
        _show_request_form(visit)
    else:
        _show_missing_model(visit)


def _show_missing_model(visit: Visit) -> None:
    if not visit.is_signed_in:
        setup.show(visit)
        return
    try:
        visit.runs.settings.require_model()
    except InputError as error:
        st.info(escape_markdown(localize(error)))


def _show_request_form(visit: Visit) -> None:
    choices = Choices(visit)
    text = TextBox(visit, "request")
    attached = FileBox(visit, "request", material.tokens_to_read)
    look = LookPicker(visit, choices)
    with st.container(border=True):
        st.fragment(text.show_box)(
            Phrase("What deck do you need?"),
            lines=3,
            hint=Phrase("The topic, how many slides, and who it is for"),
            examples={localize(example): localize(example) for example in _EXAMPLE_REQUESTS},
        )
        with st.container(key="files"):
            attached.show(Phrase("Your files: reports, tables, pictures"), hint=" ".join(SUFFIXES))
        with st.container():
            look.show()
        options = _show_switches(visit.runs.settings, choices)
        bar = st.container(key="draft-bar")
        with bar, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            with st.container():
                material.show_reading_cost(visit, attached, options.quick)
            with after_drafts("make"):
                label = localize(Phrase("Make the deck"))
                is_pressed = st.button(label, "make", type="primary", icon=":material/auto_awesome:")

        def command() -> Make:
            return Make(text=text.confirmed(), options=look.added_to(options), uploads=attached.confirmed())

        with bar:
            _begin_thread(visit, is_pressed, command, [text.clear, attached.clear, look.clear_files, choices.clear])


def _show_switches(settings: Settings, choices: Choices) -> Options:
    """A service that is not configured has no switch, and stays on so that the result says what is missing."""

    def switch(name: str, label: Phrase, default: bool, hint: Phrase | None = None) -> bool:
        tooltip = localize(hint) if hint else None
        return st.toggle(localize(label), choices.get(name, default), help=tooltip, **choices.binding(name))

    labels = {density: localize(label) for density, label in _DENSITIES.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        density = st.selectbox(
            localize(Phrase("How much on a slide")),
            list(labels),
            index=list(labels).index(choices.get("density", "auto")),
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            width=_DENSITY_WIDTH,
            **choices.binding("density"),
        )
        options = Options(density=None if density == "auto" else density)
        options = options.copy_with(review=switch("review", Phrase("Review the outline first"), True))
        if settings.tavily_api_key:
            options = options.copy_with(search=switch("search", Phrase("Search the web"), True))
        if settings.tavily_api_key or settings.has_image_service:
            options = options.copy_with(images=switch("images", Phrase("Add pictures"), True))
        hint = Phrase("Fewer calls: long files are searched and not read, and the model does not check the slides.")
        return options.copy_with(quick=switch("quick", Phrase("Quick"), False, hint))


def _begin_thread(
    visit: Visit, is_pressed: bool, command: Callable[[], Make | Import], erasers: list[Callable[[], None]]
) -> None:
    """If the button is pressed, send its command to a new thread, erase the drafts that it used, and open the thread.

    The id is renewed only when the button is drawn at rest, so both clicks of a double click get the same one.
    """
    if not is_pressed or "new-thread" not in st.session_state:
        st.session_state["new-thread"] = new_thread_id()
    thread_id = st.session_state["new-thread"]
    if not is_pressed:
        return
    with showing_errors():
        if not visit.runs.exists(visit.owner, thread_id):
            # The new thread can be busy only with the first click of a double click, so it is opened in any case.
            visit.runs.submit(visit.owner, thread_id, command(), key=f"make-{thread_id}")
            for erase in erasers:
                erase()
        open_thread(thread_id)
        st.rerun()


def _show_import_form(visit: Visit) -> None:
    presentation = FileBox(visit, "import", _check_presentation, single=True)
    with st.container(border=True):
        with st.container(key="file-import"):
            presentation.show(Phrase("A .pptx to change, translate, redesign or check"))
        with st.container(horizontal_alignment="right"), after_drafts("import"):
            is_pressed = st.button(localize(Phrase("Import the deck")), "import", type="primary")
        _begin_thread(visit, is_pressed, lambda: Import(uploads=presentation.confirmed()), [presentation.clear])


def _check_presentation(file: File) -> None:
    check_importable(file)


def _show_outline_form(visit: Visit) -> None:
    text = TextBox(visit, "outline")
    look = LookPicker(visit, Choices(visit))
    with st.container(border=True):
        text_place = st.container()
        look.show()
        bar = st.container(key="draft-bar", horizontal_alignment="right")
    with st.container(), showing_errors():
        if (outline := text.value).strip():
            _show_laid_out(outline, look, bar)
    # The box is drawn last, so that a download which waits for its text gets the file that was made from it.
    with text_place:
        examples = {localize(Phrase("Use an example")): _example_outline()}
        text.show_box(Phrase("Markdown outline: # is the title, ## a slide"), lines=8, examples=examples)


def _example_outline() -> str:
    folder = files("pptgraph.ui")
    example = folder / f"example.{browser_language()}.md"
    if not example.is_file():
        example = folder / f"example.{SOURCE_LANGUAGE}.md"
    return example.read_text(encoding="utf-8")


def _show_laid_out(outline: str, look: LookPicker, bar: DeltaGenerator) -> None:
    deck, warnings = deck_from_text(outline, is_json=False, folder=None, language=browser_language())
    theme = look.theme(otherwise=deck.theme)
    pictures = deck_svgs(deck, theme)
    with bar, after_drafts("download"):
        show_pptx_download(render_pptx(deck, theme).data, file_name(deck.title, 1), key="laid-out")
    for warning in warnings:
        st.warning(escape_markdown(warning))
    show_grid(pictures)
