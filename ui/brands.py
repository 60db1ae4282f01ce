"""The brand of a deck that is not begun: a saved one, with any colours and logo that are given over it."""

import streamlit as st

from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.planning.options import parse_options
from pptgraph.themes.design import Brand
from pptgraph.themes.files import read_logo
from pptgraph.ui.drafts.choices import Choices
from pptgraph.ui.drafts.component import after_drafts
from pptgraph.ui.drafts.files import FileBox
from pptgraph.ui.text import escape_markdown, localize
from pptgraph.ui.visit import Visit, showing_errors

COLOURS_LABEL = Phrase("Colours, the main one first")
COLOURS_HINT = Phrase("Your colour, such as #C8102E")
LOGO_LABEL = Phrase("Your logo")


def parse_colours(text: str) -> list[str]:
    """Raises InputError for a word that is not a colour."""
    return parse_options({"brand_color": text.replace(",", " ").split()}).brand_color


def logo_box(visit: Visit, thread_id: str = "") -> FileBox:
    return FileBox(visit, "logo", _check_logo, thread_id, single=True)


def _check_logo(file: File) -> None:
    read_logo(file)


class BrandPicker:
    def __init__(self, visit: Visit, choices: Choices) -> None:
        self._visit = visit
        self._choices = choices
        self._logo = logo_box(visit)

    def brand(self) -> Brand | None:
        """Return the brand as it stands. Raises InputError if what is typed is not a colour."""
        logos = self._logo.ready()
        colours = parse_colours(self._choices.get("colours", ""))
        given = Brand(colors=colours, logo=read_logo(logos[0]) if logos else None)
        saved = self._visit.brands.get(name) if (name := self._choices.get("brand")) else None
        return (saved or Brand()).under(given).or_none()

    def confirmed(self) -> Brand | None:
        """Return the brand, to be sent. Raises InputError if a part of it cannot be used."""
        self._logo.confirmed()
        return self.brand()

    def clear_logo(self) -> None:
        self._logo.clear()

    def show_logo(self) -> None:
        with st.container(key="logo"):
            self._logo.show(LOGO_LABEL)

    def show_colours(self) -> None:
        st.text_input(
            localize(COLOURS_LABEL),
            self._choices.get("colours", ""),
            placeholder=localize(COLOURS_HINT),
            label_visibility="collapsed",
            **self._choices.binding("colours"),
        )

    def show_saved(self) -> None:
        """Draw a button for each saved brand, and one that opens the form which saves another."""
        names = self._visit.brands.names()
        chosen = self._choices.get("brand")
        with st.container(horizontal=True, vertical_alignment="center"):
            # Each saved brand gives the form new widgets, so that it is closed and empty.
            form_key = f"brand-form-{st.session_state.get('brands-saved', 0)}"
            label = localize(Phrase("Save as a brand, with a font and footer"))
            with st.popover(label, icon=":material/format_paint:", type="tertiary", key=form_key):
                self._show_form(form_key)
            for index, name in enumerate(names):
                st.button(
                    escape_markdown(name),
                    key=f"brand-{index}",
                    icon=":material/check:" if name == chosen else None,
                    type="secondary" if name == chosen else "tertiary",
                    on_click=self._choices.toggle,
                    args=["brand", name],
                )
            if chosen in names:
                label = localize(Phrase("Remove this brand"))
                remove = self._visit.brands.remove
                st.button(label, icon=":material/delete:", type="tertiary", on_click=remove, args=[chosen])

    def _show_form(self, key: str) -> None:
        with st.form(f"{key}-fields", border=False):
            font = st.text_input(localize(Phrase("Font")))
            footer = st.text_input(localize(Phrase("Footer")))
            name = st.text_input(localize(Phrase("Save it as")), value=localize(Phrase("My brand"))).strip()
            with after_drafts("brand"):
                if not st.form_submit_button(localize(Phrase("Use this brand")), type="primary"):
                    return
        with showing_errors():
            parts = parse_options({"font": font, "footer": footer})
            brand = (self.confirmed() or Brand()).under(Brand(font=parts.font, footer=parts.footer))
            self._visit.brands.add(name, brand)
            self._choices.set("brand", name)
            st.session_state["brands-saved"] = st.session_state.get("brands-saved", 0) + 1
            st.rerun()
