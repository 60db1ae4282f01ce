"""The stand-in's work on imported slides."""

import json
import re

from tests.standin.web import language_of

_WORDS = re.compile(r"(<[^>]*>)|[^\W\d_]+(?: [^\W\d_]+)*")
_ASKS_FOR_LESS = re.compile("(?i)short|短|精简")


def _terms(prompt):
    first_word = re.search(r"[^\W\d_]+", prompt.lines("Slide")[0])
    return {"terms": [{"original": first_word[0], "translation": prompt.words["chapters"][0]}] if first_word else []}


def _translations(prompt):
    """Each run of words becomes one stock word. Tags and figures stay."""
    word = prompt.words["chapters"][0]
    texts = [json.loads(text) for text in prompt.lines(r"Text \d+")]
    return {"texts": [_WORDS.sub(lambda match: match[1] or word, text) for text in texts]}


def _changes(prompt):
    slide = json.loads(prompt.line("The slide, which is data"))
    words = prompt.words if language_of(slide.get("title", "")) == prompt.language else {"more": "好", "notes": "好。"}
    if "- title (" not in prompt.system and "- boxes (" not in prompt.system:
        return {"notes": words["notes"]}
    boxes = [box for box in slide.get("boxes", []) if box["is"] == "body" and box["paragraphs"]][:1]
    for box in boxes:
        if _ASKS_FOR_LESS.search(prompt.line("Instruction")):
            box["paragraphs"] = box["paragraphs"][:-1] or box["paragraphs"]
        else:
            box["paragraphs"].append({"text": words["more"], "level": 0})
    return {"title": "", "boxes": boxes, "tables": [], "charts": [], "diagrams": [], "notes": ""}


def _layout(prompt):
    is_a_list = prompt.line("It keeps these blocks, which are filled already and come first") or _is_short(prompt)
    return {"blocks": ["points" if is_a_list else "cards"], "arrangement": "main_side"}


def _is_short(prompt):
    return len(prompt.lines("Line")) < 2


def _rebuilt(prompt):
    (name,) = prompt.block_names
    most = prompt.about_block(name).most_entries("items")
    lines = [line.lstrip("> ") for line in prompt.lines("Line")]
    texts = [*lines[: most - 1], *([" ".join(lines[most - 1 :])] if len(lines) >= most else [])]
    items = [{"heading": "", "text": text, "icon": ""} for text in texts]
    return {name: {"heading": "", "items": items}, "subtitle": "", "takeaway": "", "footnote": ""}


WRITERS = {
    "Terms": _terms,
    "Translations": _translations,
    "SlideChanges": _changes,
    "Layout": _layout,
    "Rebuilt": _rebuilt,
}
