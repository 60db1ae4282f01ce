"""What EDIT and REVIEW share: a message as typed operations, and those that are about the whole deck."""

import json
import re
from collections.abc import Sequence

from pptgraph.deck.brief import Brief
from pptgraph.deck.edits import CHART_FORMS, FRAME_KINDS, with_words
from pptgraph.deck.model import LANGUAGE_CODE
from pptgraph.deck.operations import Change, Operation, Unclear, tidied
from pptgraph.deck.plan import Planned
from pptgraph.deck.replies import reply_of, texts_reply
from pptgraph.deck.slides import KINDS, BaseSlide
from pptgraph.deck.stated import slides_named
from pptgraph.deck.text import joined
from pptgraph.deck.wording import texts, unmarked
from pptgraph.graph.library import stored
from pptgraph.graph.state import State, history
from pptgraph.graph.step import Step
from pptgraph.themes.builtin import THEMES, theme_meant

_SHOWN_IN_FULL = 3
_ADDS = re.compile(r"(?i)\b(?:add|insert|append|new)\b|[加插增]")


def in_brief(slide: BaseSlide) -> str:
    """What the slide shows, as compact JSON."""
    shown = {path[0] for path in texts(slide)} | {"series"}
    return json.dumps(slide.model_dump(include=set(map(str, shown)), exclude_defaults=True), ensure_ascii=False)


def change_asked(
    state: State, step: Step, key: str, text: str, plan: list[Planned], intents: list[str], attached: Sequence[str] = ()
) -> Change:
    """Raises Unclear for a slide that does not exist: a model might take the nearest one instead."""
    named = list(dict.fromkeys(slides_named(text)))
    about_a_source = re.search(r"(?i)\b(?:pdf|report|paper|document|source)\b|报告|文档|论文|资料|原文", text)
    if (beyond := max(named, default=0)) > len(plan) + bool(_ADDS.search(text)) and not about_a_source:
        raise Unclear("edit.no_slide", number=beyond, count=len(plan))
    shown = {n: in_brief(own.slide) for n, own in enumerate(plan, 1) if n in named[:_SHOWN_IN_FULL] and own.slide}
    change = step.ask(
        "change",
        reply_of(Change, intent=intents),
        key,
        plan=plan,
        shown=shown,
        kinds=[*KINDS, *CHART_FORMS],
        themes=THEMES,
        templates=[own.name for own in step.library.all()],
        history=history(state)[-4:],
        message=text,
        attached=attached,
        reviewing="approve" in intents,
    )
    if change.intent == "unclear" or (change.intent == "modify" and not change.operations):
        raise (
            Unclear("edit.asked", question=change.reply)
            if change.intent == "unclear" and change.reply
            else Unclear("edit.what")
        )
    return change.model_copy(update={"operations": tidied(change.operations, text)})


def with_look(step: Step, brief: Brief, operations: Sequence[Operation]) -> Brief:
    """The brief with the theme and language that the operations ask for."""
    for operation in operations:
        name = operation.text
        if operation.op == "translate":
            if not re.fullmatch(LANGUAGE_CODE, name):
                raise Unclear("edit.language")
            brief = brief.but(language=name)
        elif operation.op == "theme":
            if saved := step.library.get(name):
                brief = brief.but(options=brief.options.but(template=stored(saved, step.blobs)))
            elif theme := theme_meant(name):
                brief = brief.but(theme=theme, options=brief.options.but(template=None))
            else:
                raise Unclear("edit.theme", names=", ".join([*THEMES, *(own.name for own in step.library.all())]))
    return brief


def with_frames_reworded(step: Step, key: str, plan: list[Planned], brief: Brief, translating: bool) -> list[Planned]:
    """The cover, agenda, sections and labels repeat each other's words, so one call rewrites them together."""
    chosen = [own for own in plan if own.kind in FRAME_KINDS and (translating or (own.change and not own.notes_only))]
    old = [text for own in plan if translating for text in (own.chapter, own.title * (own.slide is None))]
    for slide in (unmarked(own.slide) for own in chosen if own.slide):
        old += [slide.title] if slide.kind == "sources" else texts(slide).values()
        old += [slide.notes] * (slide.kind != "agenda")
    if not (old := list(dict.fromkeys(filter(None, old)))):
        return plan
    instruction = joined("Translate them" * translating, *(own.change for own in chosen if not own.notes_only), by="; ")
    new = dict(
        zip(
            old,
            step.ask("reword", texts_reply(len(old)), key, brief=brief, texts=old, instruction=instruction),
            strict=True,
        )
    )

    def changed(own: Planned) -> Planned:
        if own.kind not in FRAME_KINDS and own.slide:
            return own.but(chapter=new.get(own.chapter, own.chapter))
        own = with_words(own, lambda text: new.get(text, text)).but(change=own.change * own.notes_only)
        # An agenda with no notes gets them again from its items.
        return own.but(slide=own.slide.but(notes="")) if own.slide and own.kind == "agenda" else own

    return list(map(changed, plan))
