from playwright.sync_api import expect

from tests.decks import ANSWER_ZH, FULL_EN, VAGUE_ZH, Gate, assert_whole
from tests.programs import wait_for


def send(page, text):
    page.get_by_test_id("stChatInputTextArea").fill(text)
    page.get_by_test_id("stChatInputTextArea").press("Enter")


def downloaded(page, label="Download"):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    return download.value.path()


def test_from_request_to_question_to_answer_to_download(standin, site):
    page = site.start().tab(locale="zh-CN")
    send(page, VAGUE_ZH)
    expect(page.get_by_role("button", name="采用建议")).to_be_visible()
    assert "thread=" in page.url
    send(page, ANSWER_ZH)
    assert_whole(downloaded(page, "下载"), 10)


def test_with_no_model_the_page_names_the_setting(site):
    expect(site.start().tab().get_by_text("PPTGRAPH_MODEL")).to_be_visible()


def test_a_restarted_server_picks_up_its_crashed_run(standin, site):
    gate = Gate(standin, "Slide", free=3)
    page = site.start().tab()
    send(page, FULL_EN)
    expect(page.get_by_text("6 of 12 slides")).to_be_visible()
    url = page.url
    page.close()
    site.server.kill()
    site.server.wait()
    lost = {call.asked for call in gate.held}
    gate.open()
    site.start()
    wait_for(lambda: len(standin.named("Slide")) == 9 + len(lost))
    assert_whole(downloaded(site.tab(url)), 12)
    assert set(standin.repeated()) <= lost
