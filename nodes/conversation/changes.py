"""What EDIT and REVIEW share: applying operations, with the parts that concern the deck as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from pptgraph.deck.slide_text import visible_texts, without_unverified_marks
from pptgraph.editing.editor import Editor
from pptgraph.editing.operations import AnyOperation
from pptgraph.editing.operations.rewriting import TRANSLATE_INSTRUCTION
from pptgraph.editing.slide_changes import with_texts_changed
from pptgraph.evidence.document import Document
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.nodes.conversation.looks import LookChange
from pptgraph.nodes.tasks.art_direction import restyled
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Options
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide
from pptgraph.replies.texts import texts_reply
from pptgraph.runtime.failures import TEMPLATE_KEEPS_ITS_LOOK
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty

WHAT_TO_CHANGE = Phrase("What exactly should change, and on which slide?")


class Changed(NamedTuple):
    """The brief and the plan after a change, and what the user is to be warned of."""

    brief: Brief
    plan: list[PlannedSlide]
    warnings: list[Phrase]


def apply_operations(editor: Editor, operations: Sequence[AnyOperation]) -> None:
    """Raises UnclearChange if any of them cannot be applied."""
    for operation in operations:
        operation.apply(editor)


def finish_change(editor: Editor, brief: Brief, step: Step, attached: Options, call_key: str = "") -> Changed:
    """Carry out what the operations ask of the deck as a whole: its look and its language.

    `attached` is what came with the message, and is in the brief already. Only a wish for the style costs a call.
    """
    plan = editor.result()
    warnings = list(editor.warnings)
    look = LookChange(brief, step, attached.attachments)
    template = attached.stored_template
    if editor.new_look is not None and template is None:
        look.use_named(editor.new_look)
    elif template and editor.new_look not in (None, template.name):
        warnings.append(Phrase("The attached template is used, and not {name}.", name=editor.new_look))
    for part, value in editor.brand_changes.items():
        if value is None:
            look.remove_brand_part(part)
        else:
            look.set_brand_part(part, value)
    brief = look.brief
    if brief.template and (editor.style_wish or editor.brand_changes or attached.brand):
        warnings.append(TEMPLATE_KEEPS_ITS_LOOK)
    elif editor.style_wish:
        brief = restyled(brief, editor.style_wish, step, call_key)
    has_new_look = editor.new_look or template or editor.style_wish or editor.brand_changes or attached.brand
    if has_new_look and any(planned.is_imported and not planned.redesign for planned in plan):
        warnings.append(Phrase('Imported slides keep their own look. Say "redesign them" to give them the new one.'))
    if editor.new_language:
        brief = brief.copy_with(language=editor.new_language)
        plan = [_marked_for_translation(planned) for planned in plan]
    return Changed(brief, plan, warnings)


def left_out_warnings(left_out: str) -> list[Phrase]:
    """The warning for the part of a message that the model said no operation can do."""
    return [Phrase("Not done: {part}", part=left_out)] if left_out else []


def question_for_no_operation(left_out: str) -> Phrase:
    """What to ask when a message gave no operation at all, after saying what could not be done."""
    if left_out:
        return Phrase("Not done: {part}\n{question}", part=left_out, question=WHAT_TO_CHANGE)
    return WHAT_TO_CHANGE


def attached_research(step: Step, options: Options) -> Research:
    """The files that came with a message, apart from the deck's other sources."""
    return Research().extended([], [step.load(Document, attachment.key) for attachment in options.attachments])


def reword_frames(plan: list[PlannedSlide], brief: Brief, step: Step, key: str, translate: bool) -> list[PlannedSlide]:
    """Rewrite the cover, agenda and sections that have an instruction, or translate them and the chapter labels.

    They repeat each other's words, so one call rewrites them together. It is not made if there is nothing to rewrite.
    """
    frames = [planned for planned in plan if planned.kind in FRAME_KINDS]
    instructed = [planned for planned in frames if planned.instruction and not planned.notes_only]
    old_texts = _labels_and_unwritten_titles(plan) if translate else []
    for planned in frames if translate else instructed:
        old_texts += _frame_texts(planned)
    old_texts = list(dict.fromkeys(filter(None, old_texts)))
    if not old_texts:
        return plan

    instructions = [planned.instruction for planned in instructed]
    if translate:
        instructions.insert(0, "Translate them")
    language = next((planned.language for planned in instructed if planned.language), brief.language)
    new_texts = step.ask(
        "reword",
        texts_reply(len(old_texts)),
        key,
        brief=brief,
        language=language,
        texts=old_texts,
        instruction="; ".join(instructions),
    )
    replacements = dict(zip(old_texts, new_texts, strict=True))
    return [_with_replacements(planned, replacements) for planned in plan]


def _marked_for_translation(planned: PlannedSlide) -> PlannedSlide:
    if planned.slide is None or planned.kind in FRAME_KINDS:
        return planned
    instruction = join_nonempty(TRANSLATE_INSTRUCTION, planned.instruction, by="; ")
    return planned.copy_with(instruction=instruction, notes_only=False, title_fixed=False, keeps_exhibits=False)


def _labels_and_unwritten_titles(plan: list[PlannedSlide]) -> list[str]:
    chapters = [planned.chapter for planned in plan]
    return chapters + [planned.title for planned in plan if planned.slide is None]


def _frame_texts(planned: PlannedSlide) -> list[str]:
    """A source keeps its title, and an agenda's notes are made again from its items."""
    if planned.slide is None:
        return []
    slide = without_unverified_marks(planned.slide)
    shown = [slide.title] if slide.kind == "sources" else list(visible_texts(slide).values())
    return shown if slide.kind == "agenda" else [*shown, slide.notes]


def _with_replacements(planned: PlannedSlide, replacements: dict[str, str]) -> PlannedSlide:
    """A written content slide changes only its chapter's label: the rest is its own writer's."""

    def replace(text: str) -> str:
        return replacements.get(text, text)

    if planned.slide and planned.kind not in FRAME_KINDS:
        return planned.copy_with(chapter=replace(planned.chapter))
    planned = with_texts_changed(planned, replace)
    if not planned.notes_only:
        planned = planned.copy_with(instruction="")
    if planned.slide and planned.kind == "agenda":
        return planned.copy_with(slide=planned.slide.copy_with(notes=""))
    return planned
