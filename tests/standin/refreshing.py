"""The stand-in's part in a refresh. A title no longer holds if it names what code has seen to turn."""

import re

_TURN = re.compile(r"(?:highest for .*?, not (.*?)|(?:, |^)([^.,]*?) is (?:now|no longer) below zero)\.(?: |$)")
_NONE = re.compile(r"(?i)\bnone\b|without|没有")


def recheck(prompt):
    """A Recheck reply."""
    verdicts = []
    for number, lines in re.findall(r"(?m)^Slide (\d+): .*((?:\n.+)*)", prompt.user):
        title = "".join(re.findall(r"(?m)^Text 1: (.*)", lines))
        noticed = "".join(re.findall(r"(?m)^Code has noticed: (.*)", lines))
        turned = [turn[0].strip(", ") for turn in _TURN.finditer(noticed) if (turn[1] or turn[2]) in title]
        guesses = list(map(int, re.findall(r"(?m)^Guess (\d+)", lines)))
        verdicts.append(
            {
                "slide": int(number),
                "corrections": [],
                "confirmed": guesses,
                "reason": " ".join(turned),
                "wrong_texts": [1] if turned else [],
            }
        )
    return {"slides": verdicts}


def choices(prompt):
    """A Choices reply: for each question the longest option that the message names, or none if it says so."""
    message = prompt.line("Their message")
    settled = []
    for number, lines in re.findall(r"(?m)^Question (\d+): .*((?:\n  .*)*)", prompt.user):
        options = re.findall(r"Option (\d+): (.*)", lines)
        named = [(len(name), int(option)) for option, name in options if name.lower() in message.lower()]
        if named or _NONE.search(message):
            settled.append({"question": int(number), "option": max(named)[1] if named else 0})
    return {"choices": settled}


WRITERS = {"Recheck": recheck, "Choices": choices}
