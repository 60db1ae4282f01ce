"""SUCCESS: say what was made, and what was left out."""

from pptgraph.deck.model import Deck
from pptgraph.evidence.refreshing.changes import Changes
from pptgraph.i18n import Phrase
from pptgraph.nodes.conversation.account import asks_met
from pptgraph.nodes.refreshing.report import flag_warnings, report_of
from pptgraph.nodes.refreshing.work import is_refreshing
from pptgraph.planning.brief import Brief
from pptgraph.runtime.failures import layouts_notice
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import State, brief_of, pending_edit, work_id_of
from pptgraph.runtime.step import Step


def success(state: State, step: Step) -> State:
    """Report the finished version."""
    version = state["versions"][-1]
    brief = brief_of(state)
    edit = pending_edit(state)
    if edit and edit.kind == "import":
        lines = [Phrase("{summary}", summary=version["summary"])]
        earlier_template = brief.template
    elif edit:
        lines = [Phrase("Version {number} is ready: {summary}", number=version["number"], summary=version["summary"])]
        lines += _refresh_report(state, step)
        earlier_template = step.load(Brief, state["versions"][-2]["brief"]).template
    else:
        title = version["title"]
        lines = [
            Phrase('"{title}" is ready: {slides} slides with speaker notes.', title=title, slides=version["slides"])
        ]
        lines += asks_met(state, step.load(Deck, version["deck"]))
        earlier_template = None
    if brief.template and brief.template != earlier_template:
        lines.append(layouts_notice(brief.template.name, brief.template.layout_summary))

    report = [line.in_language(brief.reply_language) for line in lines]
    return step.say("\n".join([*report, *state["warnings"]])) | {
        "status": "success",
        "version": version["number"],
        "slides": version["slides"],
        "usage": version["usage"],
        "edit": None,
        "last_failure": None,
    }


SUCCESS = StateNode("SUCCESS", Phrase("Finished"), success, is_announced=False)


def _refresh_report(state: State, step: Step) -> list[Phrase]:
    """What a refresh has changed. If a further change came with it, that is the version before the latest."""
    latest, earlier = state["versions"][-1], state["versions"][-2]
    if is_refreshing(state):
        return report_of(step.load(Changes, latest["changes"]), step.load(Deck, latest["deck"]))
    if "changes" not in earlier or work_id_of(state) != f"after {earlier['number']}":
        return []
    changes, deck = step.load(Changes, earlier["changes"]), step.load(Deck, latest["deck"])
    first = Phrase("Version {number} is ready: {summary}", number=earlier["number"], summary=earlier["summary"])
    return [first, *report_of(changes, deck), *flag_warnings(changes, deck)]
