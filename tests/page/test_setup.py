"""Connecting a model: the list of models, and where a key may go."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.accessibility import serious_violations
from tests.page.steps import button, click, expect_text, fill
from tests.standin.server import Refusal, Standin

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("page")]

EXPORTED_KEY = "sk-exported-for-openai"
TYPED_KEY = "sk-typed-secret"
MARKDOWN_NAME = "![a](http://outside.example/a.png)"


def test_a_model_is_listed_or_typed_and_a_key_stays_with_its_service(standin, server, tabs, home):
    exported = {"OPENAI_API_KEY": EXPORTED_KEY, "PPTGRAPH_TAVILY_BASE_URL": standin.url}
    server.start(**dict.fromkeys(standin.settings, "") | exported)
    page = tabs.open(server.url)
    expect(field(page, "Key")).to_be_disabled()
    expect(field(page, "Address")).to_be_disabled()
    look_at_the_presets(page)

    choose_service(page, "Other", address="")
    expect(field(page, "Key")).to_have_value("")
    fill(page, "Address", f"{standin.url}/v1")
    list_the_models(page, standin)

    model_box = page.get_by_role("combobox", name="Model")
    model_box.fill("unlisted")
    model_box.press("Enter")
    click(page, "Test and save")
    expect(page.get_by_text("Connected and saved.")).to_be_visible()
    expect(button(page, "Make the deck")).to_be_visible()
    assert json.loads((home / "settings.json").read_text())["values"]["model"] == "unlisted"
    assert {call.authorization for call in standin.calls} == {"Bearer none"}

    try_an_image_model_and_add_keys(page, standin)
    retype_the_key_for_another_address_and_remove_the_search_key(page)
    saved = json.loads((home / "settings.json").read_text())["values"]
    assert (saved["api_key"], saved["tavily_api_key"]) == (TYPED_KEY, "")
    assert not any(EXPORTED_KEY in call.authorization for call in standin.calls)


def try_an_image_model_and_add_keys(page, standin):
    standin.intercept = lambda call: Refusal(404) if call.service == "images" else None
    click(page, "Settings")
    fill(page, "Key", TYPED_KEY)
    fill(page, "Tavily key, for web search (optional)", "tvly-typed-secret")
    fill(page, "Image model (optional)", "unknown-painter")
    click(page, "Test and save")
    expect_text(page, "Check the image model, or leave it empty.")
    assert serious_violations(page, ".st-key-narrow") == []

    fill(page, "Image model (optional)", "")
    click(page, "Test and save")
    expect(button(page, "Make the deck")).to_be_visible()


def retype_the_key_for_another_address_and_remove_the_search_key(page):
    with Standin() as other_service:
        click(page, "Settings")
        fill(page, "Address", f"{other_service.url}/v1")
        fill(page, "Key", TYPED_KEY)
        page.get_by_text("Remove the saved search key").click()
        click(page, "Test and save")
        expect(button(page, "Make the deck")).to_be_visible()
        assert {call.authorization for call in other_service.calls} == {f"Bearer {TYPED_KEY}"}


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def choose_service(page, name, address):
    page.get_by_text(name, exact=True).click()
    expect(field(page, "Address")).to_have_value(address)


def look_at_the_presets(page):
    choose_service(page, "Azure", address="")
    expect(field(page, "Image model (optional)")).to_be_visible()
    expect(button(page, "List the models")).to_have_count(0)
    click(page, "Test and save")
    expect_text(page, "Type the service's address.")

    choose_service(page, "DeepSeek", address="https://api.deepseek.com/v1")
    expect(field(page, "Image model (optional)")).to_have_count(0)
    fill(page, "Key", TYPED_KEY)


def list_the_models(page, standin):
    standin.pages["/v1/models"] = ("text/html", "<p>Sign in</p>")
    click(page, "List the models")
    expect_text(page, "the answer is not a list of models")

    standin.pages["/v1/models"] = ("application/json", json.dumps({"data": [{"id": "first"}, {"id": MARKDOWN_NAME}]}))
    click(page, "List the models")
    page.get_by_role("combobox", name="Model").click()
    expect(page.get_by_role("option")).to_have_text([MARKDOWN_NAME, "first"])
