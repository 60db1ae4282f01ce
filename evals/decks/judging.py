"""A model's verdict on a deck: its brief's list, its figures, and each slide as it looks."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import BaseModel, Field

from evals.decks.briefs import Brief
from evals.decks.making import MadeDeck, ShownSlide
from pptgraph.evidence.readers import read_document
from pptgraph.files import load_file
from pptgraph.pictures import as_data_uri
from pptgraph.providers.chat import Chat, Messages, with_picture
from pptgraph.providers.paid import PaidCall
from pptgraph.providers.slots import Slots
from pptgraph.replies.schema import Reply, reply_of
from pptgraph.runs.direct import NoLedger
from pptgraph.settings import Settings

T = TypeVar("T")
_PROMPTS = Environment(loader=PackageLoader("evals.decks", "."), undefined=StrictUndefined, trim_blocks=True)


class ItemVerdict(BaseModel):
    item: int
    reason: str = Field(description="the slide that meets it, or what is missing, in one sentence")
    holds: bool


class DeckVerdict(BaseModel):
    items: list[ItemVerdict]
    wrong_figures: list[str] = Field([], description="each with its slide and the right value; usually none")


class SlideVerdict(BaseModel):
    fault: str = Field("", description="what its presenter would have to fix by hand, in one sentence; or ''")
    needs_fixing: bool


class Judge:
    """The configured model as a judge. It sees nothing of how a deck was made."""

    def __init__(self, settings: Settings, sees_pictures: bool) -> None:
        self._chat = Chat(settings)
        self._slots = Slots(settings.concurrency)
        self._sees_pictures = sees_pictures

    def judge_deck(self, brief: Brief, deck: MadeDeck) -> DeckVerdict:
        documents = [read_document(load_file(path)) for path in brief.files]
        reply = _one_verdict_an_item(len(brief.items))
        return self._ask(_prompt("judge_deck", reply, brief=brief, deck=deck, documents=documents), reply)

    def judge_slides(self, brief: Brief, deck: MadeDeck) -> list[SlideVerdict]:
        with ThreadPoolExecutor(len(deck.slides)) as pool:
            return list(pool.map(lambda slide: self._judge_slide(brief, slide), deck.slides))

    def _judge_slide(self, brief: Brief, slide: ShownSlide) -> SlideVerdict:
        reply = reply_of(SlideVerdict)
        messages = _prompt("judge_slide", reply, brief=brief, slide=slide, has_picture=self._sees_pictures)
        if self._sees_pictures:
            messages = with_picture(messages, as_data_uri(slide.picture.read_bytes()))
        return self._ask(messages, reply)

    def _ask(self, messages: Messages, reply: Reply[T]) -> T:
        return self._chat.ask(PaidCall(NoLedger(), self._slots, reply.name), messages, reply)


def _prompt(name: str, reply: Reply[Any], **values: object) -> Messages:
    return [("user", _PROMPTS.get_template(f"{name}.md").render(reply=reply, **values))]


def _one_verdict_an_item(item_count: int) -> Reply[DeckVerdict]:
    """A judge that skips an item is asked again, so that no score counts fewer items than the list has."""
    plain_reply = reply_of(DeckVerdict)

    def parse(data: object) -> DeckVerdict:
        verdict = plain_reply.parse(data)
        if [judged.item for judged in verdict.items] != list(range(1, item_count + 1)):
            raise ValueError(f"give one verdict for each of the items 1 to {item_count}, in order")
        return verdict

    return Reply(plain_reply.name, plain_reply.schema, parse)
