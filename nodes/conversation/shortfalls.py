"""What the user is told about a deck that has just been made: all that is missing, unchecked or not as they asked."""

from pptgraph.blocks.catalogue import form_named
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.kind_names import KIND_NAMES
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_text import visible_texts
from pptgraph.i18n import Phrase
from pptgraph.messages.request import is_quoted_from
from pptgraph.nodes.conversation.account import check_warnings
from pptgraph.nodes.refreshing.report import flag_warnings
from pptgraph.nodes.refreshing.work import changes_in, is_refreshing
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import WORD_KINDS
from pptgraph.richtext import has_blank, plain
from pptgraph.runtime.failures import NO_IMAGE_SERVICE, TEMPLATE_KEEPS_ITS_LOOK
from pptgraph.runtime.state import State, brief_of, made_picture, plan_in
from pptgraph.runtime.step import Step


def shortfalls(state: State, step: Step, deck: Deck, has_sources: bool) -> list[Phrase]:
    """The warnings for the deck that the state's plan has become."""
    if state.get("edit"):
        warnings = _no_change(state, step, deck)
    else:
        warnings = _missing_services(state, step, has_sources) + _forms_left_out(state)
        if deck.brand and brief_of(state).template:
            warnings.append(TEMPLATE_KEEPS_ITS_LOOK)
    if is_refreshing(state):
        warnings += flag_warnings(changes_in(state, step), deck)
    warnings += step.content_filter.warnings()
    warnings += _form_shortfalls(state, deck)
    warnings += _picture_shortfalls(state, deck)
    warnings += _blanks_to_fill(deck)
    return warnings + check_warnings(state, step, deck)


def _missing_services(state: State, step: Step, has_sources: bool) -> list[Phrase]:
    warnings = []
    if not has_sources:
        warnings.append(
            Phrase("The deck has no sources, so its figures are not checked. Any chart is labelled illustrative.")
        )
    if not brief_of(state).options.images:
        warnings.append(Phrase("Pictures were switched off."))
    elif not step.services.settings.image_model:
        warnings.append(Phrase("No pictures were generated (PPTGRAPH_IMAGE_MODEL is not set)."))
    elif not step.services.settings.has_image_service:
        warnings.append(NO_IMAGE_SERVICE)
    return warnings


def _forms_left_out(state: State) -> list[Phrase]:
    """A weak model reports wishes that nobody has made, so it is believed only where it quotes the user."""
    brief = brief_of(state)
    warnings = []
    wish = plain(state.get("storyline", {}).get("cannot_draw", ""))
    is_invented = brief.has_weak_model and not is_quoted_from(wish, brief.user_text)
    if wish and not is_invented:
        warnings.append(Phrase("Asked for, but it cannot be drawn: {wish}", wish=wish))
    if brief.has_weak_model:
        warnings.append(
            Phrase(
                "The model misquoted your request, so it was asked only for simple slides, and not to read or check."
            )
        )
    return warnings


def _no_change(state: State, step: Step, deck: Deck) -> list[Phrase]:
    earlier = state["versions"][-1]
    old_brief = step.load(Brief, earlier["brief"])
    brief = brief_of(state)
    if (
        old_brief.template == brief.template
        and old_brief.locked_ids == brief.locked_ids
        and deck == step.load(Deck, earlier["deck"])
    ):
        return [Phrase("The deck came out the same as before.")]
    return []


def _form_shortfalls(state: State, deck: Deck) -> list[Phrase]:
    """Each chart, diagram or the like that was planned, and that its slide came out without."""
    forms_by_id = {planned.id: planned.forms for planned in plan_in(state)}
    warnings = []
    for number, slide in enumerate(deck.slides, 1):
        with_continuations = [part for part in deck.slides if part is slide or part.id.startswith(f"{slide.id}.")]
        shown_kinds = {block.kind for part in with_continuations for block in blocks_of(part)}
        shown_kinds |= {"picture", *WORD_KINDS}  # A missing picture has its own warning.
        for form in forms_by_id.get(slide.id, []):
            if form_named(form).kind not in shown_kinds:
                warning = Phrase(
                    "Slide {number} is shown as {kind}: its content did not allow {wanted}.",
                    number=number,
                    kind=KIND_NAMES[slide.main_kind],
                    wanted=KIND_NAMES[form],
                )
                warnings.append(warning)
    return warnings


def _picture_shortfalls(state: State, deck: Deck) -> list[Phrase]:
    warnings = []
    errors = [outcome["error"] for outcome in state["pictures"].values() if "error" in outcome]
    if errors:
        warnings.append(Phrase("The image service failed ({detail}).", detail=errors[0]))
    for detail in [outcome["search_error"] for outcome in state["pictures"].values() if "search_error" in outcome][:1]:
        warnings.append(Phrase("The search for a picture failed ({detail}).", detail=detail))
    ids_wanting_one = {planned.id for planned in plan_in(state) if planned.picture}
    pictures = {
        number: made_picture(state, slide.id)
        for number, slide in enumerate(deck.slides, 1)
        if slide.id in ids_wanting_one
    }
    if from_search := [number for number, picture in pictures.items() if picture and picture.url]:
        warnings.append(
            Phrase(
                "Slide {numbers}: the picture is from web search. Check its licence before you publish.",
                numbers=_comma_separated(from_search),
            )
        )
    if missing := [number for number, picture in pictures.items() if picture is None]:
        warnings.append(
            Phrase("Slide {numbers}: no picture could be made or found.", numbers=_comma_separated(missing))
        )
    return warnings


def _blanks_to_fill(deck: Deck) -> list[Phrase]:
    numbers = [
        number for number, slide in enumerate(deck.slides, 1) if any(map(has_blank, visible_texts(slide).values()))
    ]
    if not numbers:
        return []
    return [Phrase("Slide {numbers}: fill in the blanks in square brackets.", numbers=_comma_separated(numbers))]


def _comma_separated(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))
