"""What the Look menu of a finished deck holds."""

from collections.abc import Callable
from itertools import count
from pathlib import PurePath

import streamlit as st

from pptgraph.commands import Edit
from pptgraph.editing.operations.whole_deck import SetBrand, SetLook
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.pictures import as_data_uri
from pptgraph.planning.brief import Brief
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.saved_names import is_usable_name
from pptgraph.text import join_nonempty
from pptgraph.themes.design import Brand, BrandPart
from pptgraph.themes.files import read_logo
from pptgraph.ui import brands
from pptgraph.ui.controls import control_key, send
from pptgraph.ui.covers import TEMPLATE_HINT, TEMPLATE_LABEL, look_label, show_covers, template_box
from pptgraph.ui.drafts.files import FileBox
from pptgraph.ui.text import browser_language, escape_markdown, localize
from pptgraph.ui.visit import Visit

_MAX_STEM_LENGTH = 50
_CHANGES_SENT = "look-changes-sent"


def menu_key(view: ThreadView) -> str:
    """Each change that the menu has sent gives it new widgets, so it closes. Other edits leave it open."""
    return f"look-{view.thread.id}-{st.session_state.get(_CHANGES_SENT, 0)}"


class DeckLook:
    def __init__(self, visit: Visit, view: ThreadView) -> None:
        self._visit = visit
        self._view = view
        self._key = menu_key(view)
        self._brief = visit.runs.services.load(view.thread.id, Brief, view.version()["brief"])
        self._brand = self._whole_brand()

    def show(self) -> None:
        """Raises InputError for a colour or a file that cannot be used."""
        picked_key = f"picked-{self._key}"
        if name := st.session_state.pop(picked_key, None):
            self._use(name)

        def pick(name: str) -> None:
            st.session_state[picked_key] = name

        st.caption(escape_markdown(localize(Phrase("Now: {look}", look=self._description()))))
        show_covers(self._visit, self._key, self._chosen(), self._brand.or_none(), pick)
        template_column, logo_column, colours_column = st.columns(3, gap="xsmall")
        self._show_buttons(pick)
        with template_column, st.container(key="deck-template"):
            self._show_template_box()
        if self._brief.template is None:
            with logo_column, st.container(key="deck-logo"):
                self._show_logo_box()
            with colours_column:
                self._show_colours()

    def _chosen(self) -> str | None:
        """A design that was made for this deck is none of the listed looks."""
        if self._brief.template:
            return PurePath(self._brief.template.name).stem
        return None if self._brief.design else self._brief.theme

    def _description(self) -> str:
        if self._brief.template:
            return self._brief.template.name
        chosen = self._chosen()
        look = look_label(chosen, browser_language()) if chosen else localize(Phrase("a design made for this deck"))
        return join_nonempty(look, self._brand.summary, by=" · ")

    def _whole_brand(self) -> Brand:
        brand = self._brief.brand or Brand()
        if brand.logo is None:
            return brand
        data = self._visit.runs.services.file(self._view.thread.id, brand.logo.file)
        return brand.copy_with(logo=brand.logo.copy_with(file=as_data_uri(data)))

    def _show_buttons(self, pick: Callable[[str], None]) -> None:
        with st.container(horizontal=True):
            for index, name in enumerate(self._visit.brands.names()):
                st.button(
                    escape_markdown(name),
                    f"{self._key}-brand-{index}",
                    type="tertiary",
                    icon=":material/format_paint:",
                    on_click=pick,
                    args=[name],
                )
            label = localize(Phrase("Remove the logo"))
            if self._brand.logo and st.button(label, f"{self._key}-logo", type="tertiary", icon=":material/close:"):
                self._set_part("logo", "", Phrase("Remove the logo"))

    def _show_template_box(self) -> None:
        box = template_box(self._visit, self._view.thread.id)
        for file in box.ready():
            self._use(self._visit.templates.add_file(file), box)
        box.show(TEMPLATE_LABEL, TEMPLATE_HINT)

    def _show_logo_box(self) -> None:
        box = brands.logo_box(self._visit, self._view.thread.id)
        for file in box.ready():
            self._use(self._save_brand_with(file), box)
        box.show(brands.LOGO_LABEL)

    def _show_colours(self) -> None:
        typed = st.text_input(
            localize(brands.COLOURS_LABEL),
            " ".join(self._brand.colors),
            key=f"{self._key}-colours-{self._brand.colors}",
            placeholder=localize(brands.COLOURS_HINT),
            label_visibility="collapsed",
        )
        colours = brands.parse_colours(typed)
        if colours != self._brand.colors:
            value = " ".join(colours)
            summary = Phrase("Use the colours {colours}", colours=value) if value else Phrase("Use the theme's colours")
            self._set_part("colors", value, summary)

    def _save_brand_with(self, logo: File) -> str:
        """Save the deck's brand with this logo, under a name that replaces no other brand, and return the name."""
        brand = self._brand.copy_with(logo=read_logo(logo))
        stem = PurePath(logo.name).stem[:_MAX_STEM_LENGTH]
        stem = stem if is_usable_name(stem) else localize(Phrase("My brand"))
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        name = next(
            name
            for name in names
            if self._visit.brands.get(name) in (None, brand) and self._visit.templates.get(name) is None
        )
        self._visit.brands.add(name, brand)
        return name

    def _use(self, name: str, box: FileBox | None = None) -> None:
        summary = Phrase('Use the theme "{name}"', name=look_label(name, self._view.language))
        self._send(SetLook(name=name), summary, box)

    def _set_part(self, part: BrandPart, value: str, summary: Phrase) -> None:
        self._send(SetBrand(part=part, value=value, remove=not value), summary)

    def _send(self, operation: SetLook | SetBrand, summary: Phrase, box: FileBox | None = None) -> None:
        def close() -> None:
            if box:
                box.clear()
            st.session_state[_CHANGES_SENT] = st.session_state.get(_CHANGES_SENT, 0) + 1

        command = Edit(operations=[operation], summary=summary.in_language(self._view.language))
        send(self._visit, self._view, command, control_key(self._view, "look"), on_accepted=close)
