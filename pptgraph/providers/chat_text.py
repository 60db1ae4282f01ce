"""Finding the answer in the text that a chat model writes.

Some models write their reasoning before the answer, between `<think>` and `</think>`. Others put JSON in a Markdown
fence, or add a polite sentence around it.
"""

import json
import re
from typing import Any

from pydantic_core import from_json

from pptgraph.json_text import without_lone_surrogates
from pptgraph.text import storable

_REASONING_START = "<think>"
_REASONING_END = "</think>"
# A brace and the quote that opens the first key, as in `{ "title"`. A brace alone could be part of a sentence.
_JSON_OBJECT_START = re.compile(r'\{\s*"')


def strip_reasoning(text: str) -> str:
    """Return what follows the model's reasoning, or the whole text if no reasoning ends in it."""
    _reasoning, _end_tag, answer = text.rpartition(_REASONING_END)
    return answer


def answer_so_far(partial_text: str) -> str:
    """Return the part of a reply that is still arriving that a user may see. It is empty while the model reasons."""
    answer = strip_reasoning(partial_text).lstrip()
    is_reasoning = answer.startswith(_REASONING_START)
    may_become_reasoning = _REASONING_START.startswith(answer)
    if is_reasoning or may_become_reasoning:
        return ""
    return answer


def json_object_so_far(partial_text: str) -> dict[str, Any]:
    """Return what has arrived of the first JSON object after the reasoning. It is empty if that cannot be read."""
    answer = answer_so_far(partial_text)
    opening = _JSON_OBJECT_START.search(answer)
    try:
        return dict(from_json(storable(answer[opening.start() :]), allow_partial="trailing-strings")) if opening else {}
    except ValueError:
        return {}


def extract_json_object(text: str) -> dict[str, Any]:
    """Return the first JSON object after the reasoning. Raises ValueError, worded for the model, if there is none."""
    answer = without_lone_surrogates(strip_reasoning(text))
    opening = _JSON_OBJECT_START.search(answer)
    if not opening:
        raise ValueError("the reply holds no complete JSON object")
    # Not strict, because models leave line breaks unescaped inside strings.
    decoder = json.JSONDecoder(strict=False)
    try:
        json_object, _end = decoder.raw_decode(answer, opening.start())
    except json.JSONDecodeError as error:
        raise ValueError(f"the JSON is broken or cut off: {error.msg}") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    return dict(json_object)
