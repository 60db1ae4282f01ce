import json
import re

from tests.standin import reading, writing
from tests.standin.prompt import Prompt

_WRITERS = {
    "Understanding": reading.understanding,
    "Reading": reading.reading,
    "Storyline": writing.storyline,
    "ChapterOutline": writing.outline,
}


def tokens(text):
    wide = sum(ord(character) > 0x2E7F for character in text)
    return round(wide * 0.7 + (len(text) - wide) / 4)


def reply_name(asked):
    found = re.search(r"Reply with one JSON object \((\w+)\)", asked)
    return found[1] if found else "text"


def answer(messages):
    """The usual reply to a typed request, as data that a test can change."""
    prompt = Prompt(messages)
    name = reply_name(prompt.system)
    return _WRITERS[name](prompt) if name in _WRITERS else writing.slide(prompt, name.removeprefix("Slide_"))


def reply(messages):
    prompt = Prompt(messages)
    if reply_name(prompt.system) != "text":
        return json.dumps(answer(messages), ensure_ascii=False)
    if "【开始生成PPT】" in prompt.system:
        return "【开始生成PPT】"
    return prompt.words["explanation" if prompt.line("Failed in") else "hello"]
