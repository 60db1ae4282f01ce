"""A typed reply: the JSON schema that the model is held to, and the function that checks what comes back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from pptgraph.detection import KNOWN_SCRIPTS, has_script, language_of, main_script
from pptgraph.i18n.writing import language_name, writing_of
from pptgraph.replies.description import describe_fields
from pptgraph.replies.repair import repair
from pptgraph.replies.strict import Schema, strict_schema

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

# A shorter text may have no character that tells Japanese and Chinese apart.
_MIN_LENGTH_TO_TELL_HAN = 60


@dataclass(frozen=True)
class Watch:
    """Something to do as soon as a reply has come to one of its fields, while the rest of it is still arriving."""

    path: tuple[str, ...]
    """The field's name, after those of the objects that hold it."""
    act: Callable[[dict[str, Any]], None]
    """It is given the reply so far, unchecked. It may raise ValueError if it can make nothing of that."""

    def is_due(self, so_far: Any) -> bool:
        """Whether the field has begun, so that those before it are complete."""
        *holders, field = self.path
        for name in holders:
            so_far = so_far.get(name) if isinstance(so_far, dict) else None
        return isinstance(so_far, dict) and field in so_far


@dataclass(frozen=True)
class Reply(Generic[T]):
    """What the model is asked to send. `parse` raises a ValueError whose message tells the model what to correct."""

    name: str
    schema: Schema
    parse: Callable[[Any], T]
    watch: Watch | None = None

    def read(self, data: Any) -> T:
        """The value in the model's JSON, after its slips of form are repaired. Raises ValueError if it is unusable."""
        return self.parse(repair(data, self.schema))

    @property
    def fields(self) -> str:
        """The schema in words: some services constrain the output by a schema but never show it to the model."""
        return describe_fields(self.schema)


def reply_of(model: type[M]) -> Reply[M]:
    """The reply that is simply this model, with its fields' descriptions as the instructions."""

    def parse(data: Any) -> M:
        if not data:
            raise ValueError("none of the fields is there")
        return model.model_validate(data)

    return Reply(model.__name__, strict_schema(model), parse)


def check_count(name: str, count: int, fewest: int, most: int) -> None:
    """Raises the objection to a list of the wrong length."""
    if not fewest <= count <= most:
        wanted = f"{fewest} to {most}" if most > fewest else str(fewest)
        raise ValueError(f"{name} has {count} entries; give {wanted}")


def check_language(text: str, language: str) -> None:
    """Raises the objection to a text that is not in the language, where its script tells."""
    if not _may_be_in_script(text, writing_of(language).script):
        raise ValueError(f"write every text in {language_name(language)}")


def _may_be_in_script(text: str, script: str) -> bool:
    if script == "Latn":
        return main_script(text) == script
    if script in ("Hans", "Hant"):
        return main_script(text) == "Hani" and (len(text) < _MIN_LENGTH_TO_TELL_HAN or language_of(text) != "ja")
    if script == "Jpan":
        return has_script(text, "Hani" if len(text) < _MIN_LENGTH_TO_TELL_HAN else "Hrkt")
    # Technical terms in Latin letters may well outnumber the other words.
    return script not in KNOWN_SCRIPTS or has_script(text, script)
