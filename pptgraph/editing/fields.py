"""Setting one text of a slide by its path, and adding an entry to one of its lists."""

from typing import Any

from pydantic import BaseModel, ValidationError

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.slide_text import map_texts, visible_texts
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.roles import Role, TextPath, texts_in

_NO_SUCH_TEXT = Phrase("That slide has no such text.")
_MAY_BE_EMPTY = (("title",), ("subtitle",), ("takeaway",), ("presenter",), ("date",))
# The lists whose entries nothing else refers to.
_PLAIN_LISTS = ("items", "points", "paragraphs")


def with_field(slide: BaseSlide, path: TextPath, text: str) -> BaseSlide:
    """What points at the old text follows it, and an entry of a list that is left with no words goes."""
    old_texts = visible_texts(slide)
    if path in _MAY_BE_EMPTY and hasattr(slide, str(path[0])):
        return slide.copy_with(**{str(path[0]): text})
    if path not in old_texts:
        raise UnclearChange(_NO_SUCH_TEXT)
    mentions = [one.path for one in texts_in(slide) if one.role is Role.MENTION and one.text == old_texts[path]]
    try:
        changed = map_texts(slide, lambda at, old: text if at == path or at in mentions else old)
    except ValidationError:
        raise UnclearChange(Phrase("That text cannot be empty.")) from None
    entry_path = _entry_around(path)
    if text or entry_path is None or any(at[: len(entry_path)] == entry_path for at in visible_texts(changed)):
        return changed
    data = changed.model_dump()
    entries = _at(data, entry_path[:-1])
    if len(entries) == 1 or _has_a_picture(entries[entry_path[-1]]):
        return changed
    del entries[entry_path[-1]]
    return changed.model_validate(data)


def with_entry_after(slide: BaseSlide, path: TextPath, text: str) -> BaseSlide:
    """The slide with a new entry like the one that holds the text at this path, whose only words are these."""
    entry_path = _entry_around(path)
    if path not in visible_texts(slide) or entry_path is None:
        raise UnclearChange(_NO_SUCH_TEXT)
    data = slide.model_dump()
    entries = _at(data, entry_path[:-1])
    index = int(entry_path[-1])
    neighbour = _at(slide, entry_path)
    new_entry: Any = text
    if isinstance(neighbour, BaseModel):
        fields = type(neighbour).model_fields
        field = path[len(entry_path)]
        required = {name: "" for name, about in fields.items() if about.is_required()}
        new_entry = required | neighbour.model_dump(include={"level"}) | {field: text}
    entries.insert(index + 1, new_entry)
    try:
        return slide.model_validate(data)
    except ValidationError:
        raise UnclearChange(Phrase("That list cannot take another entry.")) from None


def _entry_around(path: TextPath) -> TextPath | None:
    """The path of the innermost entry of a plain list that holds this text."""
    ends = [end for end in range(2, len(path) + 1) if path[end - 2] in _PLAIN_LISTS and isinstance(path[end - 1], int)]
    return path[: ends[-1]] if ends else None


def _has_a_picture(entry: object) -> bool:
    return isinstance(entry, dict) and bool(entry.get("picture"))


def _at(value: Any, path: TextPath) -> Any:
    for step in path:
        value = getattr(value, str(step)) if isinstance(value, BaseModel) else value[step]
    return value
