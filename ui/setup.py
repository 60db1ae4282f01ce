"""Connecting a model. Only a page with no sign-in, which is on loopback, shows this."""

import streamlit as st

from pptgraph.runs.doctor import Doctor
from pptgraph.settings import SAVABLE, fixed_fields, load_settings, name_of, save_values, saved_values
from pptgraph.ui.visit import Visit, errors_shown, show_thread
from pptgraph.ui.words import language, literal, word

_PRESETS = {
    "OpenAI": ("https://api.openai.com/v1", "gpt-5.4-mini"),
    "DeepSeek": ("https://api.deepseek.com/v1", "deepseek-chat"),
    "Qwen": ("https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus"),
    "Ollama": ("http://localhost:11434/v1", "gpt-oss:20b"),
    "other": ("", ""),
}


def _field(name: str, service: str, value: str, fixed: bool) -> str:
    secret = name.endswith("key")
    hint = word("setup.fixed", name=name_of(name)) if fixed else word("setup.kept") if secret and value else ""
    typed = st.text_input(
        word(f"setup.{name}"),
        "" if secret or fixed else value,
        key=f"{name}-{service}",
        type="password" if secret else "default",
        placeholder=hint,
        disabled=fixed,
        autocomplete="off",
    )
    return typed.strip() or value * secret


def show(visit: Visit) -> None:
    saved, fixed = saved_values(), fixed_fields()
    was = next(
        (name for name, own in _PRESETS.items() if own[0] == saved.get("base_url")), "other" if saved else "OpenAI"
    )
    with st.container(border=True):
        st.subheader(word("setup"), anchor=False)
        names = {"other": word("setup.other")}
        service = (
            st.pills(
                word("setup.service"),
                list(_PRESETS),
                default=was,
                required=True,
                format_func=lambda own: names.get(own, own),
            )
            or was
        )
        preset = {"base_url": _PRESETS[service][0], "model": _PRESETS[service][1], "api_key": "", "image_model": ""}
        offered = saved if saved and service == was else saved | preset
        with st.form("setup", border=False):
            values = {name: _field(name, service, offered.get(name, ""), name in fixed) for name in SAVABLE[:3]}
            for column, name in zip(st.columns(2), SAVABLE[3:], strict=True):
                with column:
                    values[name] = _field(name, service, offered.get(name, ""), name in fixed)
            with st.container(horizontal=True, vertical_alignment="center"):
                asked = st.form_submit_button(word("setup.save"), type="primary")
                st.caption(word("setup.private"))
        if asked:
            if values["base_url"] != saved.get("base_url", "") and values["api_key"] == saved.get("api_key"):
                # A saved key goes only to the service that it was saved for.
                values["api_key"] = ""
            with errors_shown():
                _try_and_save(visit, values)


def _try_and_save(visit: Visit, values: dict[str, str]) -> None:
    settings = load_settings(values)
    doctor = Doctor(settings, language())
    with st.spinner(word("setup.testing")):
        problems = [own.message for own in (doctor.chat(), doctor.search()) if own.works is False]
    for problem in problems:
        st.error(literal(problem[:1].upper() + problem[1:]))
    if not problems:
        save_values(values)
        visit.runs.services.configure(settings)
        st.toast(word("setup.saved"))
        show_thread(None)
        st.rerun()
