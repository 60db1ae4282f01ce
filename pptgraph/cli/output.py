"""Printing. Text from a model or the web never reaches the terminal with its control characters."""

import json
import re
from collections.abc import Mapping

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def print_text(*lines: str) -> None:
    for line in filter(None, lines):
        print(printable(line))


def print_json(value: Mapping[str, object]) -> None:
    """Unicode's own line separators are escaped too, so that any way of splitting lines gives whole objects."""
    print(
        re.sub(
            "[\x7f-\x9f\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False)
        )
    )
