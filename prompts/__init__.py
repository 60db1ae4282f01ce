"""One Jinja file for each model call. The constant part comes first, so that services can cache it.

A file has a `system` block and a `user` block. Besides the caller's values, the `user` block is given `budget`, the
tokens that the whole prompt may take; `room`, those that the `system` block leaves; and `passages`, as many of the
caller's as fit. Both blocks are given `is_roomy`, which is false where finer rules would crowd out the
evidence, and be lost on the small model that such a budget suggests.
`filters.py` has the filters that keep outside text within the budget, and in its place.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from pptgraph.i18n.writing import language_name
from pptgraph.prompts import filters
from pptgraph.text import estimate_tokens, one_line

ChatMessage = tuple[str, str]

# The rest is room for the chat format's own tokens, and for a rejected reply that is shown back to the model.
_SHARE_OF_BUDGET = 0.85
_SHARE_FOR_A_FOLLOW_UP = 0.2
_MIN_ROOM = 400
_BUDGET_FOR_FINER_RULES = 8000


def messages(
    name: str, budget: int, follow_up: Sequence[ChatMessage] = (), passages: Sequence[object] = (), **values: object
) -> list[ChatMessage]:
    """The file's two blocks and then the follow-up messages, each as its role and its text."""
    values |= {"is_roomy": budget >= _BUDGET_FOR_FINER_RULES}
    system = _render_block(name, "system", values)
    follow_up = [(role, filters.within(text, int(budget * _SHARE_FOR_A_FOLLOW_UP))) for role, text in follow_up]
    fixed_text = system + "".join(text for _, text in follow_up)
    values |= {"budget": budget, "room": max(budget - estimate_tokens(fixed_text), _MIN_ROOM)}

    @cache
    def user_text(passage_count: int) -> str:
        return _render_block(name, "user", values | {"passages": passages[:passage_count]})

    def is_too_long(passage_count: int) -> bool:
        return estimate_tokens(fixed_text + user_text(passage_count)) > budget * _SHARE_OF_BUDGET

    count = len(passages)
    if is_too_long(count):
        count = bisect_left(range(1, count), True, key=is_too_long)
    return [("system", system), ("user", user_text(count)), *follow_up]


def text(name: str, **values: object) -> str:
    """The whole of a file that has no blocks."""
    return load(name).render(values).strip()


def load(name: str) -> Template:
    """The file, which is compiled the first time."""
    return _environment().get_template(f"{name}.md")


def _render_block(name: str, block: str, values: dict[str, object]) -> str:
    template = load(name)
    return "".join(template.blocks[block](template.new_context(values))).strip()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pptgraph.prompts", "."), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    cutting = (filters.within, filters.lines_within, filters.opening)
    for function in (*cutting, language_name, filters.origin, filters.quoted, filters.as_json, one_line):
        environment.filters[function.__name__] = function
    return environment
