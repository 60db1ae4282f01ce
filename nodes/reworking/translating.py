"""Translating an imported slide text for text, so that nothing but its words can change."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_text import map_texts, visible_texts
from pptgraph.editing.operations.rewriting import TRANSLATE_INSTRUCTION
from pptgraph.models import FrozenModel
from pptgraph.planning.plan import PlannedSlide
from pptgraph.replies.schema import Reply, check_count, reply_of
from pptgraph.replies.strict import strict_schema
from pptgraph.replies.texts import Texts
from pptgraph.richtext import plain
from pptgraph.runtime.step import Step
from pptgraph.text import Line, estimate_tokens, join_nonempty

_MAX_TERMS = 40
_MAX_TEXTS_A_CALL = 40
# The reply is as long again, and a small model's context holds both.
_SHARE_OF_A_PROMPT = 0.3


class Term(FrozenModel):
    original: Line
    translation: Line


class Terms(FrozenModel):
    terms: list[Term] = Field([], max_length=_MAX_TERMS)


def is_translated(planned: PlannedSlide) -> bool:
    return TRANSLATE_INSTRUCTION in planned.instruction


def without_translation(instruction: str) -> str:
    """What else the instruction asks for."""
    return join_nonempty(*(part.strip("; ") for part in instruction.split(TRANSLATE_INSTRUCTION)), by="; ")


def agree_on_terms(slides: Sequence[BaseSlide], language: str, step: Step) -> Terms:
    lines = [" | ".join(map(plain, visible_texts(slide).values())) for slide in slides]
    return step.ask("translation_terms", reply_of(Terms), slides=lines, language=language)


def translated(slide: ImportedSlide, language: str, terms: Terms, topic: str, step: Step, key: str) -> ImportedSlide:
    """The slide with every text that has a letter, and its notes, in the language."""
    spoken = slide.notes.split("\n")
    texts = [text for text in dict.fromkeys([*visible_texts(slide).values(), *spoken]) if _has_a_letter(text)]
    translations: dict[str, str] = {}
    for index, batch in enumerate(_batches(texts, step.prompt_tokens * _SHARE_OF_A_PROMPT)):
        words = plain(" ".join(batch)).casefold()
        answers = step.ask(
            "translate_slide",
            _translations_reply(len(batch)),
            f"{key} {index}",
            topic=topic,
            title=plain(slide.title),
            terms=[term for term in terms.terms if term.original.casefold() in words],
            texts=batch,
            language=language,
        )
        translations |= zip(batch, answers, strict=True)
    notes = "\n".join(translations.get(line, line) for line in spoken)
    return map_texts(slide, lambda _path, text: translations.get(text, text)).copy_with(notes=notes)


def _has_a_letter(text: str) -> bool:
    return any(map(str.isalpha, plain(text)))


def _batches(texts: list[str], most_tokens: float) -> list[list[str]]:
    batches: list[list[str]] = []
    room = 0.0
    for text in texts:
        size = estimate_tokens(text)
        if size > room or len(batches[-1]) == _MAX_TEXTS_A_CALL:
            batches.append([])
            room = most_tokens
        batches[-1].append(text)
        room -= size
    return batches


def _translations_reply(count: int) -> Reply[list[str]]:
    """The texts are taken as they come: what looks like Markdown in them is the user's own."""
    schema = strict_schema(Texts)
    schema["properties"]["texts"] |= {"minItems": count, "maxItems": count}

    def parse(data: Any) -> list[str]:
        texts = Texts.model_validate(data).texts
        check_count("texts", len(texts), count, count)
        if "" in texts:
            raise ValueError(f"text {texts.index('') + 1} is empty")
        return texts

    return Reply("Translations", schema, parse)
