"""INIT: recognise what the message asks for, and start the brief of a new deck."""

from dataclasses import replace
from datetime import date

from langchain_core.messages import AnyMessage, HumanMessage

from pptgraph import limits
from pptgraph.deck import messages as rules
from pptgraph.deck.brief import Brief, Options, Understanding
from pptgraph.deck.replies import reply_of
from pptgraph.deck.text import language_of, storable
from pptgraph.graph.state import EMPTIED, FORMAT, State, speaks
from pptgraph.graph.step import Step
from pptgraph.phrases import phrase
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.options import checked_options

_HISTORY = 6
_POSSIBLE: dict[rules.Situation, list[str]] = {
    "none": ["create", "chat"],
    "stopped": ["create", "resume"],
    "failed": ["create", "resume"],
    "success": ["create", "modify", "chat"],
}


def init(state: State, step: Step) -> State:
    """Recognise the intent, and take the brief from the message."""
    message, text = _unread(state)
    situation, options = _situation(state), checked_options(state.get("options") or {})
    intent = rules.plain_intent(text, situation)
    if options.new and intent in (None, "modify", "answer") and situation != "none":
        intent = "create"
    understood = None
    if intent in (None, "create"):
        understood = _understand(state, step, message, text, situation, [intent] if intent else _POSSIBLE[situation])
        intent = intent or understood.intent
    read: State = {"format": FORMAT, "read": len(state["messages"]), "options": {}, "failure": None}
    if understood and intent == "create":
        return read | _new_deck(state, str(message.id), text, options, understood)
    if situation in ("waiting", "stopped", "failed"):
        return read | _go_on(state, step, text)
    language = language_of(text)
    if intent == "resume":
        answer = phrase(language, "finished" if situation == "success" else "nothing_to_continue")
    elif intent == "modify" and situation == "success":
        answer = phrase(language, "cannot_modify")
    else:
        answer = (understood and understood.reply) or phrase(language, "welcome" if situation == "success" else "hello")
    ending: State = {"status": "success", "state": "SUCCESS"} if situation == "success" else {"status": "waiting"}
    return read | {"path": state.get("path")} | step.say(answer) | ending


def _unread(state: State) -> tuple[AnyMessage, str]:
    """The message to act on. After a crash or failure in INIT, "continue" means the request that came before it."""
    unread = [own for own in state.get("messages", [])[state.get("read", 0) :] if isinstance(own, HumanMessage)]
    limits.check_message(storable(unread[-1].text) if unread else "")
    meant = [own for own in unread if storable(own.text) and len(own.text) <= limits.REQUEST_CHARACTERS]
    meant = [own for own in meant if not rules.only_says_go_on(own.text)] or unread[-1:]
    if rules.plain_intent(meant[-1].text, "none") == "create":
        meant = meant[-1:]
    return meant[-1], "\n".join(storable(own.text) for own in meant)


def _situation(state: State) -> rules.Situation:
    if "stage" not in state:
        return "none"
    if state["stage"] == "SUCCESS" and state.get("version"):
        return "success"
    return "waiting" if state.get("question") else "failed" if state.get("failure") else "stopped"


def _understand(
    state: State, step: Step, message: AnyMessage, text: str, situation: rules.Situation, intents: list[str]
) -> Understanding:
    earlier = state["messages"][: state["messages"].index(message)][-_HISTORY:]
    slides = []
    if situation == "success":
        deck = step.services.store.deck(step.thread_id, state["versions"][-1])
        sources = {source.number: source.title for source in deck.sources}
        for number, slide in enumerate(deck.slides, 1):
            slides.append(f"{number}. {slide.title}" + "".join(f" (source: {sources[n]})" for n in slide.cites))
    # Scoped by the message, since the deck that it may start does not exist yet.
    return replace(step, scope=f"{message.id}.{state.get('failures', 0)}"[-100:]).ask(
        "understand",
        reply_of(Understanding, intent=intents, theme=list(THEMES)),
        themes=THEMES,
        today=date.today().isoformat(),
        situation=f"{situation} ({state['brief']['topic']})" if "brief" in state else situation,
        deck="\n".join(slides),
        history=[("user" if isinstance(own, HumanMessage) else "dodo", own.text) for own in earlier],
        message=text,
    )


def _new_deck(state: State, deck_id: str, text: str, options: Options, understood: Understanding) -> State:
    language = language_of(text)
    brief = Brief(
        words=[text],
        speaks=language,
        language=language,
        today=date.today().isoformat(),
        options=options,
        # "Start over" with no topic most likely means the same one, which is then offered as the suggestion.
        topic=state.get("brief", {}).get("topic", ""),
        style=phrase(language, "default.style"),
        audience=phrase(language, "default.audience"),
    ).after(understood, list(THEMES))
    complete = not brief.missing and brief.slides <= limits.GENERATED_SLIDES
    return {
        "deck_id": deck_id[-100:],
        "stage": "SEARCH" if complete else "REQUIREMENT",
        "brief": brief.model_dump(),
        "question": None,
        "rounds": 0,
        "found": EMPTIED,
        "outlines": EMPTIED,
        "written": EMPTIED,
        "pictures": EMPTIED,
        "last_failure": None,
        "status": "running",
        "message": "",
        "path": None,
        "version": None,
        "slides": None,
        "warnings": [],
    }


def _go_on(state: State, step: Step, text: str) -> State:
    brief, stage = Brief.model_validate(state["brief"]), state["stage"]
    if state.get("question"):
        repeats = state.get("status") != "waiting" and rules.only_says_go_on(text)
        return {"status": "running", "brief": brief.but(words=brief.words + [text] * (not repeats)).model_dump()}
    named = "RENDER" if stage == "SUCCESS" else stage
    said = phrase(speaks(state), "resuming", state=named, label=phrase(speaks(state), named))
    if not rules.only_says_go_on(text):
        brief = brief.but(instructions=[*brief.instructions, text])
        said += phrase(speaks(state), "instruction_kept")
    return step.say(said) | {"status": "running", "brief": brief.model_dump()}
