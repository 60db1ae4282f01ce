"""A request's language reaches the prompts and the file."""

import pytest

from tests.decks import opened
from tests.flow.talk import READING, TINY_EN, answering, reply_with


@pytest.mark.parametrize(
    ("words", "read_as", "name", "tag", "title_side"),
    [
        ("", "he", "Hebrew", "he-IL", "r"),
        ("這份簡報請談臺灣茶葉的歷史與產區，並說明沖泡方法。", "zh", "Traditional Chinese", "zh-TW", "l"),
        ("给新员工介绍如何开好一场会议", "zh-hant", "Simplified Chinese", "zh-CN", "l"),
        ("茶的文化", "zh-Hant", "Traditional Chinese", "zh-TW", "l"),
    ],
    ids=["he", "zh-Hant", "zh", "characters of both scripts"],
)
def test_a_deck_is_in_the_language_of_its_request(talk, standin, words, read_as, name, tag, title_side):
    with answering(standin, READING, lambda call: reply_with(call, language=read_as)):
        talk.say(f"{TINY_EN}\n{words}", search=False, images=False, yes=True)
    writers = [call for call in talk.chat_calls if call.name.startswith(("Storyline", "Slide"))]
    assert {f"Language: {name}" in call.asked for call in writers} == {True}
    assert opened(talk.file).core_properties.language == tag
    assert talk.slide(2).shapes.title.element.xpath(".//a:pPr/@algn") == [title_side]
