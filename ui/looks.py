"""Choosing a look, for a deck that is not begun and for a finished one: a theme or template, colours and a logo."""

from functools import partial

import streamlit as st

from pptgraph.i18n import Phrase
from pptgraph.planning.options import Options
from pptgraph.runs.view import ThreadView
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.model import TEMPLATE_ROLES, Theme
from pptgraph.ui import brands
from pptgraph.ui.covers import (
    TEMPLATE_HINT,
    TEMPLATE_LABEL,
    look_label,
    look_names,
    show_covers,
    template_box,
    theme_for,
)
from pptgraph.ui.deck_look import DeckLook, menu_key
from pptgraph.ui.drafts.choices import Choices
from pptgraph.ui.text import browser_language, escape_markdown, localize
from pptgraph.ui.visit import Visit, showing_errors

_ROLE_LABELS = {
    "cover": Phrase("Cover"),
    "section": Phrase("Section"),
    "content": Phrase("Content"),
    "closing": Phrase("Closing"),
}
_MENU_WIDTH = 520


class LookPicker:
    """The look of a deck that is not begun. A template that is uploaded is saved under its file's name, and chosen."""

    def __init__(self, visit: Visit, choices: Choices) -> None:
        self._visit = visit
        self._choices = choices
        self._brand = brands.BrandPicker(visit, choices)
        self._template_box = template_box(visit)
        for file in self._template_box.ready():
            choices.set("look", visit.templates.add_file(file))
            self._template_box.clear()

    @property
    def _chosen(self) -> str | None:
        name: str | None = self._choices.get("look")
        return name if name in look_names(self._visit) else None

    def theme(self, otherwise: str) -> Theme:
        return theme_for(self._visit, self._chosen or otherwise, self._brand.brand())

    def added_to(self, options: Options) -> Options:
        """Return the options with this look. Raises InputError if a part of it cannot be used."""
        self._template_box.confirmed()
        look = self._chosen
        if look is None or look in THEMES:
            return options.copy_with(theme=look, brand=self._brand.confirmed())
        return options.copy_with(template=look)

    def clear_files(self) -> None:
        self._brand.clear_logo()

    def show(self) -> None:
        """Draw a cover in each look. Under them, a chosen template's layouts can be changed."""
        chosen = self._chosen
        template = self._visit.templates.get(chosen) if chosen else None
        hint = Phrase("If you choose none, it follows your request.")
        if chosen:
            name = escape_markdown(look_label(chosen, browser_language()))
            hint = Phrase("**{name}**, whatever style your words name. Click it again to let them decide.", name=name)
        st.caption(f"{localize(Phrase('Look'))} · {localize(hint)}")
        covers_place = st.container()
        template_column, logo_column, colours_column = st.columns(3, gap="xsmall")
        with template_column, st.container(key="template"):
            self._template_box.show(TEMPLATE_LABEL, TEMPLATE_HINT)
        brand = None
        if template:
            _show_template_settings(self._visit, template)
        else:
            with logo_column:
                self._brand.show_logo()
            with colours_column:
                self._brand.show_colours()
            self._brand.show_saved()
            with showing_errors():
                brand = self._brand.brand()
        with covers_place:
            show_covers(self._visit, "look", chosen, brand, partial(self._choices.toggle, "look"))


def _show_template_settings(visit: Visit, template: PreparedTemplate) -> None:
    layouts: dict[str, int] = {}
    for role, column in zip(TEMPLATE_ROLES, st.columns(len(TEMPLATE_ROLES)), strict=True):
        layouts[role] = column.selectbox(
            localize(_ROLE_LABELS[role]),
            range(len(template.names)),
            index=template.layouts[role],
            format_func=lambda index: f"{index + 1} {template.names[index]}",
            key=f"{role}-{template.name}",
        )
    if layouts != template.layouts:
        visit.templates.add(template.name, template._replace(layouts=layouts))
        st.rerun()
    st.button(
        localize(Phrase("Remove this template")),
        icon=":material/delete:",
        type="tertiary",
        on_click=visit.templates.remove,
        args=[template.name],
    )


def show_deck_look(visit: Visit, view: ThreadView) -> None:
    """Draw the Look menu of a finished deck. Each thing that is picked or given in it makes a version, with no call."""
    key = menu_key(view)
    menu = st.popover(localize(Phrase("Look")), icon=":material/palette:", key=key, on_change="rerun")
    if menu.open:
        with menu, st.container(width=_MENU_WIDTH), showing_errors():
            DeckLook(visit, view).show()
