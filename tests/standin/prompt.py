"""Reading a chat request."""

import copy
import json
import random
import re
from typing import NamedTuple

from tests.standin.web import language_of
from tests.standin.words import WORDS

_LAST_NARROW_CHARACTER = 0x2E7F


class Source(NamedTuple):
    """A passage that the prompt shows, and the number to cite it by."""

    number: int
    text: str


class Prompt:
    """A chat request, read by its labelled lines. The schema is not used, so every output mode gets the same reply."""

    def __init__(self, messages):
        self.system = messages[0]["content"]
        self.user = next(text_of(message) for message in messages if message["role"] == "user")
        self.language = self._language()
        self.words = WORDS[self.language]
        self.random = random.Random(self.line("Your slide") or self.line("Your chapter") or self.user)

    def line(self, label):
        """The rest of the last line that has this label; empty if there is none."""
        lines = self.lines(label)
        return lines[-1] if lines else ""

    def lines(self, label):
        return re.findall(rf"(?m)^{label}: (.*)", self.user)

    @property
    def latest_message(self):
        return self.user.partition("Latest message: ")[2]

    @property
    def said(self):
        """The user's earlier messages about this deck, if the prompt has them, and the latest."""
        earlier = [text.replace("\n  ", "\n") for text in self._indented_blocks("Message")]
        return "\n".join([*earlier, self.latest_message]).strip()

    @property
    def attached_files(self):
        return re.split("A request for a new deck|Latest message", self.user.partition("Attached files")[2])[0]

    @property
    def attached_outline(self):
        return "".join(self._indented_blocks("Attached outline")).strip()

    def without_earlier_messages(self):
        user = re.sub(r"(?m)^Message: .*(?:\n  .*)*", "", self.user)
        return Prompt([{"role": "system", "content": self.system}, {"role": "user", "content": user}])

    @property
    def sources(self):
        block = self.user.partition("<sources>")[2].partition("</sources>")[0]
        return [Source(int(number), text) for number, text in re.findall(r"(?m)^\[(\d+)\] (.*(?:\n  .*)*)", block)]

    def fields_asked_for(self, fields):
        """Those of the fields that the prompt lists."""
        return {name: value for name, value in fields.items() if f"\n- {name} (" in self.system}

    @property
    def block_names(self):
        """The field of each block, if the slide has several."""
        return re.findall(r"(?m)^- (\w+) \(object\)", self.system)

    def about_block(self, name):
        """The prompt as if it asked for this one block of several."""
        fields = re.search(rf"(?m)^- {name} \(object\).*((?:\n  .*)*)", self.system)[1]
        block_prompt = copy.copy(self)
        block_prompt.system = fields.replace("\n  ", "\n")
        return block_prompt

    def within_bounds(self, fields):
        """The fields with each list cut to the most entries that it may have."""
        bounded = dict(fields)
        for name, most in re.findall(r"(?m)^- (\w+) \(list of (?:exactly|\d+ to) (\d+)", self.system):
            if name in bounded:
                bounded[name] = bounded[name][: int(most)]
        return bounded

    def most_entries(self, field):
        """The most entries that a list may have."""
        return int(re.search(rf"- {field} \(list of (?:exactly|\d+ to) (\d+)", self.system)[1])

    def choices(self, field):
        """The values that a field may have; none if the prompt has no such field."""
        listed = re.search(rf"\b{field} \(one of ([^)]*)\)", self.system)
        return listed[1].split(", ") if listed else []

    def _indented_blocks(self, label):
        return re.findall(rf"(?m)^{label}: (.*(?:\n  .*)*)", self.user)

    def _language(self):
        """The stand-in writes English for every language but Chinese."""
        named = self.line("Language")
        if not named:
            return _language_of_request(self.said)
        return "zh" if "Chinese" in named else "en"


def _language_of_request(text):
    """That of its first line, apart from the words that it quotes or introduces with a colon."""
    first_line = re.sub(r'["“].*?["”]', "", text.partition("\n")[0])
    return language_of(first_line.partition(": ")[0])


def text_of(message):
    """A message with a picture is a list of parts."""
    content = message["content"]
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def compact_json(data):
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def tokens(text):
    """About as many as a real model counts: 0.7 for a Chinese character, and one for four others."""
    wide_count = len([character for character in text if ord(character) > _LAST_NARROW_CHARACTER])
    return round(wide_count * 0.7 + (len(text) - wide_count) / 4)
