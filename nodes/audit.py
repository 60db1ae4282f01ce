"""AUDIT: check the finished deck against its files and any attached ones, and say what was found. Nothing changes."""

import hashlib
from dataclasses import dataclass
from typing import Any, TypeVar

from pptgraph.evidence.document import Document
from pptgraph.i18n import Phrase
from pptgraph.nodes.conversation.unfinished import AT_FINISHED_DECK
from pptgraph.replies.schema import Reply
from pptgraph.runtime.auditing import Auditor, describe_counts, describe_fault, lines_of_pptx
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import State, brief_of, pending_edit
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty

T = TypeVar("T")
_MAX_FAULTS_TOLD = 30
_DIGEST_LENGTH = 16


@dataclass(frozen=True)
class _StoringAsker:
    """Stores each reply under what was asked, since the audit gives its calls no keys."""

    step: Step

    @property
    def prompt_tokens(self) -> int:
        return self.step.prompt_tokens

    def ask(self, prompt: str, reply: Reply[T], key: str = "", **values: Any) -> T:
        messages = self.step.prompt(prompt, reply=reply, **values)
        digest = hashlib.sha256(repr(messages).encode()).hexdigest()[:_DIGEST_LENGTH]
        return self.step.ask(prompt, reply, digest, **values)


def audit(state: State, step: Step) -> State:
    """The attached files wait for the next message, which may ask to correct the deck from them."""
    pending = pending_edit(state)
    assert pending is not None
    language = pending.language
    resting = AT_FINISHED_DECK | {"options": pending.options.to_json()}
    sources = pending.options.attachments or brief_of(state).options.attachments
    if not sources:
        return step.say(Phrase("Attach the files to check it against.").in_language(language)) | resting

    auditor = Auditor(step.services.settings, language, _StoringAsker(step))
    lines = lines_of_pptx(step.blobs.load(state["versions"][-1]["pptx"]))
    rulings = auditor.rule_on(lines, [step.load(Document, source.key) for source in sources])
    faults = [describe_fault(ruling) for ruling in rulings if ruling.is_a_fault]
    report = [describe_counts(rulings).in_language(language)]
    report += [join_nonempty(fault.in_language(language), why, by=" — ") for fault, why in faults[:_MAX_FAULTS_TOLD]]
    remarks = list(auditor.warnings)
    if len(faults) > _MAX_FAULTS_TOLD:
        remarks.insert(0, Phrase("{count} more are not listed.", count=len(faults) - _MAX_FAULTS_TOLD))
    report += dict.fromkeys(remark.in_language(language) for remark in remarks)
    return step.say("\n".join(report)) | resting


AUDIT = StateNode("AUDIT", Phrase("Checking the deck"), audit)
