"""What a message did to its thread, as facts that a case can name."""

from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.deck.conversion import blocks_of
from pptgraph.runtime.state import State, brief_of, pending_edit, plan_in


def facts_after(before: State, after: State) -> dict[str, str]:
    """`result` is always there. The other facts are about the brief and the plan, where the thread has them."""
    facts = {"result": _result(before, after)}
    if "brief" in after:
        brief = brief_of(after)
        facts["slides"] = str(brief.slides) if "slides" in brief.stated else "unstated"
        facts["language"] = brief.language.partition("-")[0]
        facts["minutes"] = str(brief.minutes)
        facts["density"] = brief.density
        facts["presenter"] = brief.presenter or "none"
        facts["theme"] = brief.theme
        facts["titles"] = "/".join(slide.title for slide in brief.outline.slides) or "none"
        facts["instruction"] = "kept" if brief.instructions or after.get("postponed") else "none"
    if "plan" in after:
        plan = plan_in(after)
        facts["length"] = str(len(plan))
        facts["written"] = "/".join(str(number) for number, planned in enumerate(plan, 1) if planned.needs_writing)
        for number, planned in enumerate(plan, 1):
            facts[f"kind{number}"] = planned.kind
            facts[f"forms{number}"] = "/".join(planned.forms)
            for block in blocks_of(planned.slide):
                if isinstance(block, ChartBlock):
                    facts["chart"] = block.chart
                    facts["categories"] = "/".join(block.categories)
    return facts


def _result(before: State, after: State) -> str:
    stage_before = before.get("stage")
    if after.get("failure"):
        return "refused" if after["failure"] and after["failure"]["cause"] == "request" else "failed"
    if (edit := pending_edit(after)) and edit.kind != "edit":
        return edit.kind
    if after.get("deck_id") != before.get("deck_id"):
        return "create"
    if stage_before == "SUCCESS":
        return _result_on_finished_deck(before, after)
    if stage_before == "REVIEW":
        return _result_at_review(before, after)
    if stage_before == "REQUIREMENT" and after["status"] == "stopped":
        return "cancel"
    if stage_before == "REQUIREMENT" and (after["status"] == "running" or after["rounds"] > before["rounds"]):
        return "answer"
    return "resume" if after["status"] == "running" else "reply"


def _result_on_finished_deck(before: State, after: State) -> str:
    if after.get("question"):
        return "unclear"
    if pending_edit(after) or len(after["versions"]) > len(before["versions"]):
        return "modify"
    return "reply"


def _result_at_review(before: State, after: State) -> str:
    if after["stage"] == "SCHEMA":
        return "redo"
    if after["stage"] == "CONTENT":
        return "approve"
    if after["status"] == "stopped":
        return "cancel"
    return "reply" if (after["plan"], after["brief"]) == (before["plan"], before["brief"]) else "modify"
