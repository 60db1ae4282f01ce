"""Which preset an address has, and the settings that follow from it."""

import pytest

from pptgraph.errors import InputError
from pptgraph.presets import with_api_path
from pptgraph.settings import load_settings

DEEPSEEK = "https://api.deepseek.com"
OLLAMA = "http://localhost:11434/v1"
UNKNOWN = "https://chat.example.com/v1"


@pytest.fixture
def settings_with(monkeypatch):
    def load(base_url, **values):
        monkeypatch.setenv("OPENAI_BASE_URL", base_url)
        for name, value in values.items():
            monkeypatch.setenv(f"PPTGRAPH_{name.upper()}", value)
        return load_settings()

    return load


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("", "OpenAI"),
        (DEEPSEEK, "DeepSeek"),
        ("https://API.deepseek.com/v1/", "DeepSeek"),
        ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "Qwen"),
        ("http://192.168.1.20:11434/v1", "Ollama"),
        ("http://127.0.0.1:9931/v1", "llama.cpp"),
        ("https://acme.openai.azure.com/openai/v1", "Azure"),
        ("https://api.z.ai/api/paas/v4", "GLM"),
        ("http://127.0.0.1:8000/v1", None),
        ("https://api.deepseek.com.example.com/v1", None),
        ("https://example.com/api.deepseek.com", None),
    ],
)
def test_an_address_has_the_preset_of_its_host(settings_with, address, name):
    preset = settings_with(address).preset
    assert (preset and preset.name) == name


def test_a_preset_gives_the_calls_at_once_unless_the_user_does(settings_with):
    assert settings_with(UNKNOWN).concurrency == 48
    assert settings_with(OLLAMA).concurrency == 1
    assert settings_with(OLLAMA, concurrency="4").concurrency == 4


@pytest.mark.parametrize(
    ("extra_body", "extras"),
    [
        ("", {"thinking": {"type": "disabled"}}),
        ('{"top_p": 0.5}', {"thinking": {"type": "disabled"}, "top_p": 0.5}),
        ('{"thinking": {"type": "enabled"}}', {"thinking": {"type": "enabled"}}),
        ('{"thinking": null}', {}),
    ],
)
def test_the_extra_body_goes_over_the_thinking_switch(settings_with, extra_body, extras):
    assert settings_with(DEEPSEEK, model="any", extra_body=extra_body).request_extras == extras


@pytest.mark.parametrize(
    ("extra_body", "reason"),
    [
        ("{top_p: 1}", "must be a JSON object"),
        ("[1]", "must be a JSON object"),
        ("null", "must be a JSON object"),
        ('{"top_p": NaN}', "must be a JSON object"),
        ('{"messages": []}', "may not set messages"),
        ('{"model": "other"}', "may not set model"),
        ('{"stream": false}', "may not set stream"),
    ],
)
def test_a_bad_extra_body_is_named(settings_with, extra_body, reason):
    with pytest.raises(InputError, match=f"Bad setting PPTGRAPH_EXTRA_BODY: {reason}"):
        settings_with(UNKNOWN, extra_body=extra_body)


@pytest.mark.parametrize(
    ("address", "values", "has_service"),
    [
        ("", {}, False),
        ("", {"image_model": "painter"}, True),
        (UNKNOWN, {"image_model": "painter"}, True),
        (DEEPSEEK, {"image_model": "painter"}, False),
        (DEEPSEEK, {"image_model": "painter", "image_base_url": UNKNOWN}, True),
    ],
)
def test_pictures_need_a_service_that_may_have_the_images_api(settings_with, address, values, has_service):
    assert settings_with(address, **values).has_image_service is has_service


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("https://acme.openai.azure.com/", "https://acme.openai.azure.com/openai/v1"),
        ("http://localhost:11434", OLLAMA),
        ("https://api.z.ai/api/coding/paas/v4", "https://api.z.ai/api/coding/paas/v4"),
        ("https://chat.example.com", "https://chat.example.com"),
        ("http://[broken", "http://[broken"),
    ],
)
def test_a_known_host_alone_gets_its_path(typed, completed):
    assert with_api_path(typed) == completed


@pytest.mark.parametrize(
    ("environment", "saved", "key_in_use"),
    [
        ({"OPENAI_API_KEY": "exported"}, {"base_url": DEEPSEEK, "api_key": "typed"}, "typed"),
        ({"OPENAI_API_KEY": "exported"}, {"base_url": OLLAMA}, None),
        ({"OPENAI_API_KEY": "exported"}, {"base_url": "https://api.openai.com/v1", "api_key": "typed"}, "exported"),
        ({"OPENAI_API_KEY": "exported", "OPENAI_BASE_URL": UNKNOWN}, {"base_url": DEEPSEEK}, "exported"),
        ({"OPENAI_BASE_URL": UNKNOWN}, {"base_url": DEEPSEEK, "api_key": "typed"}, None),
        ({"OPENAI_BASE_URL": f"{DEEPSEEK}/v1"}, {"base_url": DEEPSEEK, "api_key": "typed"}, "typed"),
    ],
)
def test_a_key_goes_only_to_the_service_that_it_was_given_for(monkeypatch, environment, saved, key_in_use):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    key = load_settings(saved).api_key
    assert (key and key.get_secret_value()) == key_in_use
