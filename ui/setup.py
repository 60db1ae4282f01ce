"""Connecting a model. Only a page with no sign-in, which is on loopback, shows this."""

import streamlit as st

from pptgraph.errors import InputError, ServiceError
from pptgraph.i18n import Phrase
from pptgraph.presets import OPENAI, PRESETS, Preset, host_of, preset_at, with_api_path
from pptgraph.runs.doctor import Doctor
from pptgraph.settings import fixed_address, fixed_fields, load_settings, save_values, saved_values
from pptgraph.ui.rewording import translate_detail
from pptgraph.ui.setup_form import SetupForm
from pptgraph.ui.text import browser_language, escape_markdown, in_page_words, localize
from pptgraph.ui.visit import Visit, open_start, showing_errors

_OTHER_SERVICE = "other"
_PRESETS_BY_NAME = {preset.name: preset for preset in PRESETS}


def show(visit: Visit) -> None:
    """Draw the set-up. Nothing is sent until a button is pressed, and settings are saved only if they work."""
    saved = saved_values()
    with st.container(border=True):
        st.subheader(localize(Phrase("Connect a model")), anchor=False)
        address = fixed_address()
        service = _service_at(address) if address else _choose_service(default=_service_at(saved.get("base_url")))
        preset = _PRESETS_BY_NAME.get(service)
        form = SetupForm(
            preset,
            _initial_values(service, saved),
            fixed_fields(preset),
            st.session_state.get(_models_key(service), []),
        )
        submission = form.show()
        if submission is None:
            return
        with showing_errors():
            kept = {name: value for name, value in saved.items() if name not in submission.removed_secrets}
            values = _completed(submission.values, preset, kept)
            if submission.action == "list":
                _list_models(service, values)
            else:
                _try_and_save(visit, values)


def _service_at(address: str | None) -> str:
    preset = preset_at(address) if address else OPENAI
    return preset.name if preset else _OTHER_SERVICE


def _models_key(service: str) -> str:
    return f"models-of-{service}"


def _choose_service(default: str) -> str:
    other_label = localize(Phrase("Other"))
    return st.pills(
        localize(Phrase("Service")),
        [*_PRESETS_BY_NAME, _OTHER_SERVICE],
        default=default,
        required=True,
        format_func=lambda service: other_label if service == _OTHER_SERVICE else service,
    )


def _initial_values(service: str, saved: dict[str, str]) -> dict[str, str]:
    """Another service than the saved one starts from its preset, and keeps only the search key."""
    if saved and service == _service_at(_address_of(saved)):
        return saved
    preset = _PRESETS_BY_NAME.get(service)
    address = preset.address if preset and not preset.needs_own_address else ""
    return {"base_url": address, "tavily_api_key": saved.get("tavily_api_key", "")}


def _address_of(saved: dict[str, str]) -> str:
    return saved.get("base_url") or fixed_address() or OPENAI.address


def _completed(typed: dict[str, str], preset: Preset | None, saved: dict[str, str]) -> dict[str, str]:
    """Return the typed values with the whole address, and with the saved secrets where none was typed.

    A saved key goes only to the host that it was saved for. Raises InputError if there is no address, since that
    would mean OpenAI, and for a typed key that would be passed over.
    """
    address = fixed_address() or with_api_path(typed["base_url"])
    if not address and preset is OPENAI:
        address = OPENAI.address
    if not address:
        raise InputError(Phrase("Type the service's address."))
    if typed["api_key"] and "api_key" in fixed_fields(preset_at(address)):
        raise InputError(Phrase("This service's key is set outside the page, so the typed one would not be used."))
    saved_key = saved.get("api_key", "") if host_of(address) == host_of(_address_of(saved)) else ""
    return typed | {
        "base_url": address,
        "api_key": typed["api_key"] or saved_key,
        "tavily_api_key": typed["tavily_api_key"] or saved.get("tavily_api_key", ""),
    }


def _list_models(service: str, values: dict[str, str]) -> None:
    # OpenAI's SDK is slow to import, and the first screen should not wait for it.
    from pptgraph.providers.models import list_chat_models

    settings = load_settings(values)
    try:
        with st.spinner(localize(Phrase("Trying the connection…"))):
            models = list_chat_models(settings)
    except ServiceError as error:
        reason = translate_detail(settings.redacted(str(error)), browser_language())
        raise InputError(
            Phrase("The models could not be listed ({reason}). You can type a name.", reason=reason)
        ) from None
    if not models:
        raise InputError(Phrase("The service lists no chat model. You can type a name."))
    st.session_state[_models_key(service)] = models
    st.rerun()


def _try_and_save(visit: Visit, values: dict[str, str]) -> None:
    settings = load_settings(values)
    if not settings.model:
        raise InputError(Phrase("Choose a model, or type its name."))
    doctor = Doctor(settings, browser_language())
    with st.spinner(localize(Phrase("Trying the connection…"))):
        diagnoses = [doctor.chat(), doctor.search()]
        if values.get("image_model"):
            diagnoses.append(doctor.pictures())
    problems = [in_page_words(diagnosis.message) for diagnosis in diagnoses if diagnosis.works is False]
    for problem in problems:
        st.error(escape_markdown(problem[:1].upper() + problem[1:]))
    if problems:
        return
    save_values(values)
    visit.runs.services.configure(settings)
    open_start(notice=Phrase("Connected and saved."))
    st.rerun()
