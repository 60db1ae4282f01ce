"""Settings that change while a process runs, and where the keys for pictures go."""

from pathlib import Path

import pytest

from pptgraph.errors import InputError
from pptgraph.runs.doctor import Doctor
from pptgraph.runtime.reloading import SettingsWatch
from pptgraph.runtime.services import Services
from pptgraph.settings import load_settings
from tests.flow.talk import TINY_EN
from tests.standin.server import Refusal, Standin


def test_a_bad_change_leaves_the_settings_and_a_good_one_leaves_the_database():
    services = Services(load_settings())
    watch = SettingsWatch(services)
    Path(".env").write_text("PPTGRAPH_MODEL=first\nPPTGRAPH_CONCURRENCY=many\n")
    for _ in range(2):
        with pytest.raises(InputError, match="PPTGRAPH_CONCURRENCY"):
            watch.apply_changes()
    assert services.settings.model == ""

    Path(".env").write_text("PPTGRAPH_MODEL=second\nPPTGRAPH_DATABASE_URL=postgresql://127.0.0.1/other\n")
    watch.apply_changes()
    assert (services.settings.model, services.settings.database_url) == ("second", None)


def test_the_chat_key_does_not_go_to_an_image_service_elsewhere(standin, monkeypatch):
    with Standin() as image_service:
        monkeypatch.setenv("PPTGRAPH_IMAGE_BASE_URL", f"{image_service.url}/v1")
        assert Doctor(load_settings()).pictures().works
    assert [call.authorization for call in image_service.calls] == ["Bearer none"]


def test_a_deck_names_the_key_that_an_image_service_elsewhere_lacks(standin, cli, monkeypatch):
    with Standin() as image_service:
        image_service.intercept = lambda call: Refusal(401)
        monkeypatch.setenv("PPTGRAPH_IMAGE_BASE_URL", f"{image_service.url}/v1")
        result = cli("make", TINY_EN, "--quick", "--no-search", "--json").result
    assert "The image service failed (set PPTGRAPH_IMAGE_API_KEY" in result["message"]


def test_an_image_key_with_no_address_does_not_go_to_a_service_chosen_on_the_page(monkeypatch):
    monkeypatch.setenv("PPTGRAPH_IMAGE_API_KEY", "for-openai")
    assert load_settings({"base_url": "https://api.openai.com/v1"}).image_api_key
    assert load_settings({"base_url": "https://open.bigmodel.cn/api/paas/v4"}).image_api_key is None
