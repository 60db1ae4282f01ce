"""Beginning a new deck from the model's reading of a request."""

from datetime import date

from pptgraph import limits
from pptgraph.commands import Make
from pptgraph.detection import is_simplified_chinese, language_of
from pptgraph.errors import RequestRefused
from pptgraph.i18n import Phrase, phrase_in_context
from pptgraph.i18n.writing import writing_of
from pptgraph.messages.request import RequestReading, apply_reading, states_a_topic
from pptgraph.nodes.conversation.looks import with_requested_look
from pptgraph.nodes.conversation.turn import Turn
from pptgraph.nodes.research.gather import queries_for_a_new_deck, web_jobs
from pptgraph.nodes.tasks.gathering import begin_search
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Options
from pptgraph.replies.schema import Watch, reply_of
from pptgraph.runtime.conversation import reply_language
from pptgraph.runtime.state import CLEAR, Json, State, brief_of
from pptgraph.runtime.step import Step

TOO_MANY_SLIDES = Phrase("I can make at most {limit} slides in one deck.", limit=limits.GENERATED_SLIDES)
# Within a conversation, these options stay as they were for the deck before.
_LASTING_OPTIONS = {"search", "images", "review", "quick", "template", "brand"}


def begin_deck(state: State, step: Step, turn: Turn, options: Options, request: RequestReading, language: str) -> State:
    """The update that makes a new deck the current one. Earlier versions stay.

    Raises RequestRefused for a request that cannot be met, if the user is not to be asked about it.
    """
    brief, titles_not_found, look_warnings = _first_brief(state, step, turn, options, request, language)
    if brief.is_too_long and (options.new or isinstance(turn.command, Make) or options.yes):
        raise RequestRefused(TOO_MANY_SLIDES)
    if options.yes and not brief.topic:
        raise RequestRefused(Phrase("The request names no topic: say what the deck should be about."))
    return fresh_state(turn.message_id, brief) | warn_of_request({}, step, titles_not_found, look_warnings, language)


def searching_early(state: State, step: Step, turn: Turn, options: Options) -> Watch:
    """Search as soon as the model has written its queries, if the request leaves nothing to ask."""

    def search(so_far: Json) -> None:
        if so_far["meaning"].get("intent") != "create" or "queries" not in so_far["meaning"]["request"]:
            return
        *complete_fields, _arriving = so_far["meaning"]["request"].items()
        request = reply_of(RequestReading).read(dict(complete_fields)).copy_with(look=[])
        brief, _titles, _warnings = _first_brief(state, step, turn, options, request, reply_language(state))
        if not (brief.missing or brief.is_too_long or request.has_doubtful_length):
            for job in web_jobs(brief, queries_for_a_new_deck(brief, step)):
                begin_search(job, step)

    return Watch(("meaning", "request", "language_said"), search)


def _first_brief(
    state: State, step: Step, turn: Turn, options: Options, request: RequestReading, language: str
) -> tuple[Brief, list[str], list[Phrase]]:
    """The brief, the titles that are not in the message, and the warnings about its look."""
    text = _request_text(turn, request)
    given = options
    earlier = brief_of(state) if "brief" in state else None
    is_command = options.new or isinstance(turn.command, Make)
    has_new_material = bool(options.files or options.outline)
    if earlier and not is_command:
        options = _with_lasting_options(options, earlier.options, keeps_files=not states_a_topic(request, text))
    blank = Brief(
        user_messages=[text],
        reply_language=language,
        language=_with_its_script(language, text),
        today=date.today().isoformat(),
        options=options,
        # "Start over", with no topic and no new material, most likely means the same topic.
        topic=earlier.topic if earlier and not has_new_material else "",
        style=phrase_in_context("a deck's style", "business").in_language(language),
        audience=Phrase("a general audience").in_language(language),
    )
    if blank.topic and options.attachments:  # The files that were kept would otherwise give another topic.
        blank = blank.with_stated(topic=blank.topic)
    blank, look_warnings = with_requested_look(blank, request, step)
    if given.brand:  # An option wins over the model's reading of the words.
        blank = blank.copy_with(options=blank.options.with_brand(given.stored_brand))
    brief, titles_not_found = apply_reading(blank, request)
    return brief, titles_not_found, look_warnings


def warn_of_request(state: State, step: Step, lost_titles: list[str], others: list[Phrase], language: str) -> State:
    """The update for titles that the model reported and that could not be taken as an outline, and other warnings."""
    warnings = list(others)
    if lost_titles:
        warnings.append(Phrase("These were not taken as slide titles: {titles}", titles="; ".join(lost_titles)))
    return step.warn(state, [warning.in_language(language) for warning in warnings])


def _with_its_script(language: str, text: str) -> str:
    """A model often calls Traditional Chinese just "zh", which stands for Simplified. A small one errs both ways."""
    if writing_of(language).script == "Hant" and is_simplified_chinese(text):
        return "zh"
    return "zh-Hant" if language == "zh" and language_of(text) == "zh-Hant" else language


def _request_text(turn: Turn, request: RequestReading) -> str:
    """Of several messages that were read together, those before the one with the topic asked for another deck."""
    with_topic = [index for index, text in enumerate(turn.texts) if states_a_topic(request, text)]
    return "\n".join(turn.texts[min(with_topic, default=0) :])


def _with_lasting_options(options: Options, earlier: Options, keeps_files: bool) -> Options:
    lasting = _LASTING_OPTIONS | {"files"} if keeps_files else _LASTING_OPTIONS
    return Options.model_validate(earlier.model_dump(include=lasting) | options.to_json())


def fresh_state(deck_id: str, brief: Brief) -> State:
    """The update that forgets all the work on the deck before."""
    return {
        "deck_id": deck_id,
        "later_message_ids": [],
        "brief": brief.model_dump(),
        "question": None,
        "answer": None,
        "rounds": 0,
        "edit": None,
        "postponed": "",
        "found": CLEAR,
        "study": None,
        "verdicts": CLEAR,
        "outlines": CLEAR,
        "rejected_titles": [],
        "written": CLEAR,
        "pictures": CLEAR,
        "last_failure": None,
        "status": "running",
        "message": "",
        "path": None,
        "version": None,
        "slides": None,
        "usage": None,
    }
