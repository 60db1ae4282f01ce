import random
import re

from tests.standin.web import language_of
from tests.standin.words import WORDS


class Prompt:
    """A chat request, read by its labelled lines. The schema is not used, so every output mode gets the same reply."""

    def __init__(self, messages):
        self.system = messages[0]["content"]
        self.user = next(message["content"] for message in messages if message["role"] == "user")
        self.is_repair = "do not give these figures" in messages[-1]["content"]
        asked = self.line("Language")
        self.language = ("zh" if "Chinese" in asked else "en") if asked else language_of(self.said)
        self.words = WORDS[self.language]
        self.rng = random.Random(self.line("Your slide") or self.line("Your chapter") or self.user)

    def line(self, label):
        return "".join(self.lines(label)[-1:])

    @property
    def said(self):
        latest = self.user.partition("Latest message: ")[2]
        return latest or "\n".join(re.findall(r"(?m)^Message: (.*)", self.user))

    @property
    def sources(self):
        """Each passage's number and text."""
        block = self.user.partition("<sources>")[2].partition("</sources>")[0]
        return [(int(number), text) for number, text in re.findall(r"(?m)^\[(\d+)\] (.*(?:\n  .*)*)", block)]

    def lines(self, label):
        return re.findall(rf"(?m)^{label}: (.*)", self.user)

    def count(self, field):
        """The fewest and the most entries that a list may have."""
        found = re.search(rf"- {field} \(list of (?:exactly (\d+)|(\d+) to (\d+))", self.system)
        return int(found[1] or found[2]), int(found[1] or found[3])

    def choices(self, field):
        return re.search(rf"- {field} \(one of ([^)]*)\)", self.system)[1].split(", ")


def tokens(text):
    wide = sum(ord(character) > 0x2E7F for character in text)
    return round(wide * 0.7 + (len(text) - wide) / 4)
