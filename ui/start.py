"""The first screen: a request with its files and look, or an outline that needs no model."""

from importlib.resources import files

import streamlit as st

from pptgraph import limits
from pptgraph.commands import Import, Make
from pptgraph.errors import InputError
from pptgraph.evidence.readers import SUFFIXES
from pptgraph.i18n import SOURCE_LANGUAGE, Phrase
from pptgraph.outline.files import deck_from_text
from pptgraph.planning.options import Options
from pptgraph.render.pptx import render_pptx
from pptgraph.runs.previews import deck_svgs
from pptgraph.runs.service import new_thread_id
from pptgraph.settings import Settings
from pptgraph.storage.store import file_name
from pptgraph.themes.builtin import THEMES
from pptgraph.ui import brands, looks, setup, updating
from pptgraph.ui.downloads import show_pptx_download
from pptgraph.ui.text import browser_language, escape_markdown, localize
from pptgraph.ui.tiles import show_grid
from pptgraph.ui.visit import Visit, as_file, open_thread, showing_errors

_EXAMPLE_REQUESTS = (
    Phrase("12 slides on solid-state batteries for investors"),
    Phrase("A short talk on the history of coffee"),
    Phrase("A quarterly review from my spreadsheet"),
)
_OUTLINE_LABEL = Phrase("Markdown outline: # is the title, ## a slide")
_REQUEST_HEIGHT = 110
_OUTLINE_HEIGHT = 220


def show_heading() -> None:
    """Draw the line that says what pptgraph does."""
    st.title(localize(Phrase("One sentence in, a deck out")), anchor=False)
    st.caption(localize(Phrase("Researched, checked against its sources, and fully editable.")))


def show(visit: Visit) -> None:
    """Draw the first screen. Until a model is configured, the set-up stands in place of the request."""
    show_heading()
    tabs = {
        "request": localize(Phrase("From a request")),
        "outline": localize(Phrase("From an outline, with no model")),
        "import": localize(Phrase("From a deck that you have")),
    }
    tab = st.segmented_control(
        "pptgraph",
        list(tabs),
        default="request",
        required=True,
        format_func=tabs.__getitem__,
        label_visibility="collapsed",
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
    try:
        visit.runs.settings.require_model()
    except InputError as error:
        st.info(escape_markdown(localize(error)))


def _show_request_form(visit: Visit) -> None:
    with st.container(border=True):
        text = st.text_area(
            localize(Phrase("What deck do you need?")),
            key="request",
            placeholder=localize(Phrase("The topic, how many slides, and who it is for")),
            height=_REQUEST_HEIGHT,
            persist_state="page",
        )
        with st.container(horizontal=True):
            for example in _EXAMPLE_REQUESTS:
                _show_example_button(example, "request", localize(example))

        files_column, template_column = st.columns(2)
        uploads = files_column.file_uploader(
            localize(Phrase("Your files: reports, tables, pictures")),
            accept_multiple_files=True,
            key="files",
            help=" ".join(SUFFIXES),
        )
        with template_column:
            is_template_usable = looks.show_template_uploader(visit)
        looks.show_picker(visit)

        with st.container(horizontal=True, vertical_alignment="center"):
            options = _show_switches(visit.runs.settings)
            st.space("stretch")
            is_pressed = st.button(
                localize(Phrase("Make the deck")),
                type="primary",
                icon=":material/auto_awesome:",
                disabled=not is_template_usable,
            )
        thread_id = _id_for_new_thread(is_pressed)
        if is_pressed:
            options = _with_look(options, looks.chosen_look(visit), brands.chosen_name(visit))
            _make_deck(visit, thread_id, Make(text=text, options=options, uploads=list(map(as_file, uploads))))


def _show_example_button(label: Phrase, box_key: str, example: str) -> None:
    """Draw a button that puts the example into the text box of this key."""
    st.button(
        localize(label),
        type="tertiary",
        icon=":material/lightbulb:",
        on_click=st.session_state.update,
        kwargs={box_key: example},
    )


def _show_switches(settings: Settings) -> Options:
    """A service that is not configured has no switch, and stays on so that the result says what is missing."""
    options = Options(review=st.toggle(localize(Phrase("Review the outline first")), value=True))
    if settings.tavily_api_key:
        options = options.copy_with(search=st.toggle(localize(Phrase("Search the web")), value=True))
    if settings.tavily_api_key or settings.has_image_service:
        options = options.copy_with(images=st.toggle(localize(Phrase("Add pictures")), value=True))
    return options


def _with_look(options: Options, look: str | None, brand: str | None) -> Options:
    if look is None or look in THEMES:
        return options.copy_with(theme=look, brand=brand)
    return options.copy_with(template=look)


def _id_for_new_thread(is_pressed: bool) -> str:
    """The id is renewed only when the button is drawn at rest, so both clicks of a double click get the same one."""
    if not is_pressed or "new-thread" not in st.session_state:
        st.session_state["new-thread"] = new_thread_id()
    return str(st.session_state["new-thread"])


def _make_deck(visit: Visit, thread_id: str, command: Make | Import) -> None:
    with showing_errors():
        # The new thread can be busy only with the first click of a double click, so it is opened in any case.
        visit.runs.submit(visit.owner, thread_id, command, key=f"make-{thread_id}")
        open_thread(thread_id)
        st.rerun()


def _show_import_form(visit: Visit) -> None:
    with st.container(border=True):
        command = updating.show_import_form(Phrase("A .pptx to change, translate, redesign or check"), "import")
        thread_id = _id_for_new_thread(command is not None)
        if command:
            _make_deck(visit, thread_id, command)


def _show_outline_form(visit: Visit) -> None:
    with st.container(border=True):
        text = st.text_area(localize(_OUTLINE_LABEL), key="outline", height=_OUTLINE_HEIGHT, persist_state="page")
        _show_example_button(Phrase("Use an example"), "outline", _example_outline())
        looks.show_template_uploader(visit)
        looks.show_picker(visit)
        # Leaving the text box is what sends it, and this gives people a place to click.
        st.button(localize(Phrase("Lay it out")), icon=":material/dashboard:")
    if text.strip():
        with showing_errors():
            _show_laid_out(visit, text)


def _example_outline() -> str:
    folder = files("pptgraph.ui")
    example = folder / f"example.{browser_language()}.md"
    if not example.is_file():
        example = folder / f"example.{SOURCE_LANGUAGE}.md"
    return example.read_text(encoding="utf-8")


def _show_laid_out(visit: Visit, outline: str) -> None:
    limits.check_file_size(localize(_OUTLINE_LABEL), len(outline.encode(errors="replace")))
    deck, warnings = deck_from_text(outline, is_json=False, folder=None, language=browser_language())
    theme = looks.theme_for(visit, looks.chosen_look(visit) or deck.theme)
    pictures = deck_svgs(deck, theme)
    for warning in warnings:
        st.warning(escape_markdown(warning))
    show_pptx_download(render_pptx(deck, theme).data, file_name(deck.title, 1), key="laid-out")
    show_grid(pictures)
