"""The names that `<!-- kind: NAME -->` takes, and the body that each needs."""

from pptgraph.blocks.catalogue import CHOICES
from pptgraph.deck.slides import KINDS
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.outline.drafts import Draft
from pptgraph.richtext import plain

# The kind of slide or block that each name asks for.
KIND_BY_HINT = {kind: kind for kind in KINDS if kind != "blocks"} | {
    name: choice.block.model_fields["kind"].default for name, choice in CHOICES.items()
}
_TITLE_LENGTH_IN_MESSAGE = 40

_LIST = Phrase("a list")
_LABELLED_LIST = Phrase("a list of `Label: text`")
_VALUES = Phrase("a table of labels and numbers")
_NESTED_LIST = Phrase("one list item with the others nested under it")
_PICTURE = Phrase("a picture")
# By the name, or else by its kind. Any other needs a list.
_NEEDED_BODY = {
    "comparison": _LABELLED_LIST,
    "timeline": _LABELLED_LIST,
    "numbers": Phrase("a list of `**figure** text`"),
    "matrix": Phrase("a list of four items"),
    "quote": Phrase("one paragraph"),
    "callout": Phrase("one paragraph"),
    "hero": Phrase("one line of `**figure** text`"),
    "share": Phrase("a list of `Label: 40%`"),
    "chart": _VALUES,
    "heat": _VALUES,
    "waterfall": Phrase("a table of labels and one column of numbers"),
    "combo": Phrase("a table of labels and at least two columns of numbers"),
    "scatter": Phrase("a table of names, x and y"),
    "bubble": Phrase("a table of names, x, y and size"),
    "table": Phrase("a table"),
    "actions": Phrase("a list, or a table of actions with columns such as Owner, Due and Value"),
    "gantt": Phrase("a table of tasks with the columns Start and End"),
    "flow": Phrase("a list of `A -> B`"),
    "tree": _NESTED_LIST,
    "hub": _NESTED_LIST,
    "sketch": Phrase("a table of form, points, label and role"),
    "code": Phrase("fenced code"),
    "formula": Phrase("a formula between `$$` and `$$`"),
    "picture": _PICTURE,
    "full_picture": Phrase("a picture and at most one line"),
    "pictures": Phrase("two or more pictures"),
}


def short_title(draft: Draft) -> str:
    """The words by which a message names the draft's slide."""
    return plain(draft.title)[:_TITLE_LENGTH_IN_MESSAGE]


def check_hints(draft: Draft) -> None:
    """Raises InputError if one of the draft's hints names no kind."""
    for hint in draft.hints:
        if hint not in KIND_BY_HINT:
            raise InputError(
                Phrase(
                    "slide {title!r}: there is no kind {kind!r}; use one of {kinds}",
                    title=short_title(draft),
                    kind=hint,
                    kinds=", ".join(KIND_BY_HINT),
                )
            )


def unsuited_hint_warning(draft: Draft, hint: str, actual_kind: str) -> Phrase:
    problem = Phrase(
        "Slide {title!r}: its content does not suit {wanted_kind}; it is {actual_kind}.",
        title=short_title(draft),
        wanted_kind=hint,
        actual_kind=actual_kind,
    )
    body = _NEEDED_BODY.get(hint) or _NEEDED_BODY.get(KIND_BY_HINT[hint], _LIST)
    return Phrase("{problem} For {kind}, write {body}.", problem=problem, kind=hint, body=body)
