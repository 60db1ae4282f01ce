"""The fields in which one service's settings are typed."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import streamlit as st

from pptgraph.i18n import Phrase
from pptgraph.presets import OPENAI, Preset
from pptgraph.settings import environment_variable, is_set_by_environment
from pptgraph.ui.text import localize

_SECRET_SETTINGS = ("api_key", "tavily_api_key")


class Submission(NamedTuple):
    """The button that was pressed, and the values by setting. A secret that was left empty is empty here."""

    action: Literal["list", "save"]
    values: dict[str, str]
    removed_secrets: set[str]
    """The saved ones that are not to be kept."""


@dataclass(frozen=True)
class SetupForm:
    """The form for one service. A saved secret is never sent to the browser, so its field starts empty."""

    preset: Preset | None
    initial_values: dict[str, str]
    fixed_settings: set[str]
    """Those that the environment gives, and the page therefore cannot."""
    listed_models: list[str]

    def show(self) -> Submission | None:
        """Draw the form, and return what was submitted, if anything."""
        with st.form("setup", border=False, enter_to_submit=False):
            values = {"base_url": self._show_address(), "api_key": self._show_field("api_key", Phrase("Key"))}
            with st.container(horizontal=True, vertical_alignment="bottom"):
                values["model"] = self._show_model()
                wants_list = self._offers_list and st.form_submit_button(localize(Phrase("List the models")))
            values |= self._show_optional_fields()
            removed_secrets = self._show_removals()
            with st.container(horizontal=True, vertical_alignment="center"):
                wants_save = st.form_submit_button(localize(Phrase("Test and save")), type="primary")
                st.caption(localize(Phrase("The settings stay on this computer, for your account only.")))
        if wants_list:
            return Submission("list", values, removed_secrets)
        return Submission("save", values, removed_secrets) if wants_save else None

    @property
    def _names_deployments(self) -> bool:
        return self.preset is not None and self.preset.models_path is None

    @property
    def _offers_list(self) -> bool:
        return not self._names_deployments and "model" not in self.fixed_settings

    @property
    def _offers_image_model(self) -> bool:
        return self.preset is None or self.preset.has_images_api or "image_base_url" in self.fixed_settings

    def _show_address(self) -> str:
        if "api_key" in self.fixed_settings and "base_url" not in self.fixed_settings:
            # That key was given for OpenAI, so the address must stay OpenAI's.
            st.text_input(localize(Phrase("Address")), OPENAI.address, disabled=True)
            return OPENAI.address
        address = self._show_field("base_url", Phrase("Address"))
        if self.preset and self.preset.international_address and "base_url" not in self.fixed_settings:
            hint = Phrase("For an account outside China:")
            st.caption(f"{localize(hint)} `{self.preset.international_address}`")
        return address

    def _show_model(self) -> str:
        if not self.listed_models:
            return self._show_field("model", Phrase("Model"))
        initial_model = self.initial_values.get("model", "")
        # A service's list may lack a model that works, and that was therefore saved.
        is_unlisted = initial_model and initial_model not in self.listed_models
        models = [initial_model, *self.listed_models] if is_unlisted else self.listed_models
        model = st.selectbox(
            localize(Phrase("Model")),
            models,
            index=models.index(initial_model) if initial_model else None,
            key=self._widget_key("listed-model"),
            placeholder=localize(Phrase("Choose one, or type a name")),
            accept_new_options=True,
        )
        return (model or "").strip()

    def _show_optional_fields(self) -> dict[str, str]:
        labels = {"tavily_api_key": Phrase("Tavily key, for web search (optional)")}
        if self._offers_image_model:
            labels["image_model"] = Phrase("Image model (optional)")
        values = {}
        for column, name in zip(st.columns(len(labels)), labels, strict=True):
            with column:
                values[name] = self._show_field(name, labels[name])
        return values

    def _show_removals(self) -> set[str]:
        labels = {"api_key": Phrase("Remove the saved key"), "tavily_api_key": Phrase("Remove the saved search key")}
        saved_secrets = [name for name in labels if self.initial_values.get(name) and name not in self.fixed_settings]
        return {
            name for name in saved_secrets if st.checkbox(localize(labels[name]), key=self._widget_key(f"no-{name}"))
        }

    def _show_field(self, name: str, label: Phrase) -> str:
        is_secret = name in _SECRET_SETTINGS
        is_fixed = name in self.fixed_settings
        return st.text_input(
            localize(label),
            value="" if is_secret or is_fixed else self.initial_values.get(name, ""),
            key=self._widget_key(name),
            type="password" if is_secret else "default",
            placeholder=self._placeholder(name),
            disabled=is_fixed,
            autocomplete="off",
        ).strip()

    def _widget_key(self, name: str) -> str:
        """Each service has fields of its own, so that a key typed for one is not in the form of the next."""
        return f"{name}-{self.preset.name if self.preset else 'other'}"

    def _placeholder(self, name: str) -> str:
        if name in self.fixed_settings:
            return localize(_origin_of(name))
        if name in _SECRET_SETTINGS and self.initial_values.get(name):
            return localize(Phrase("Leave empty to keep the saved one"))
        if name == "base_url" and self.preset:
            return self.preset.address
        if name == "api_key" and self.preset and not self.preset.needs_key:
            return localize(Phrase("None is needed"))
        if name == "image_model":
            return localize(Phrase("The test generates one picture"))
        if name == "model" and self._names_deployments:
            return localize(Phrase("The name of your deployment"))
        return ""


def _origin_of(name: str) -> Phrase:
    variable = environment_variable(name)
    if is_set_by_environment(name):
        return Phrase("Set by {name}: changing it needs a restart", name=variable)
    return Phrase("Set by {name} in .env", name=variable)
