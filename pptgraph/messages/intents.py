"""What a message can mean. The model picks one of the intents that the situation allows, in one typed reply.

An intent's docstring and its fields' descriptions go into the prompt as they stand.
"""

import operator
from collections.abc import Sequence
from functools import cache, reduce
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from pptgraph.deck.model import Language
from pptgraph.editing.operations import DIRECT_OPERATIONS, AnyOperation
from pptgraph.messages.request import RequestReading
from pptgraph.messages.situation import Situation
from pptgraph.models import FrozenModel
from pptgraph.replies.schema import Reply, reply_of
from pptgraph.replies.strict import tag_of
from pptgraph.text import Line, Prose

_MAX_OPERATIONS = 40
_RARER_OPERATIONS = ("add_block", "remove_block", "arrange", "merge", "keep_data", "set_appendix", "restyle")


class Create(FrozenModel):
    """It asks for a whole new deck, or to start over altogether, or just names a subject for one."""

    intent: Literal["create"] = "create"
    request: RequestReading = RequestReading()


class StartAnother(FrozenModel):
    """It asks for a whole new deck, or to start over altogether."""

    intent: Literal["start_another"] = "start_another"


class Answer(FrozenModel):
    """It answers your question, in whole or in part. Read all of the user's messages together; the later counts."""

    intent: Literal["answer"] = "answer"
    request: RequestReading = RequestReading()
    leaves_the_rest: bool = Field(False, description="true if the user leaves what is still missing to you")


class Modify(FrozenModel):
    """It asks for any change to this deck, however large, or for more slides in it."""

    intent: Literal["modify"] = "modify"
    operations: list[AnyOperation] = Field([], max_length=_MAX_OPERATIONS)
    left_out: Line = Field("", description="any part of the message that the operations do not do; nearly always ''")


class Refresh(FrozenModel):
    """It wants the deck updated to an attached file that is a newer version of its data or of a source. Or it answers
    your question about such a file."""

    intent: Literal["refresh"] = "refresh"
    then: Prose = Field("", description="the user's words for any further change to the slides; nearly always ''")


class Import(FrozenModel):
    """It wants to go on working on an attached presentation itself: to open, change, translate, redesign, check or ask
    about that very deck. Not if it wants a new deck from its content, or only its look."""

    intent: Literal["import"] = "import"
    file: Line = Field("", description="its name")
    has_task: bool = Field(False, description="true if the message asks for more than to take it in")


class Check(FrozenModel):
    """It asks to check the deck's figures and claims against its sources or attached files, and to change nothing."""

    intent: Literal["check"] = "check"


class Approve(FrozenModel):
    """The user is content with the outline, and asks for no change."""

    intent: Literal["approve"] = "approve"


class Redo(FrozenModel):
    """It asks for another outline on the same subject."""

    intent: Literal["redo"] = "redo"
    instruction: Prose = Field("", description="the user's words for what should be different, or ''")


class Resume(FrozenModel):
    """It asks to go on or how far you are, says that a fault is mended, or adds a wish for the unfinished work."""

    intent: Literal["resume"] = "resume"
    wish: Literal["none", "content", "change"] = Field(
        "none", description="content: what the slides should say; change: about a certain slide, the order or the look"
    )


class Cancel(FrozenModel):
    """It calls off the unfinished work, and asks for nothing else."""

    intent: Literal["cancel"] = "cancel"


class Question(FrozenModel):
    """It only asks about the deck's content or sources, a what-if, or an attached file. It is answered later."""

    intent: Literal["question"] = "question"
    slides: list[int] = Field([], description="the slides that it is about")
    search: Line = Field("", description="words that would find the answer in the sources")


class Chat(FrozenModel):
    """A greeting, thanks, or a question about you."""

    intent: Literal["chat"] = "chat"
    reply: Prose = Field("", description="your answer, in one to three sentences")


class Unclear(FrozenModel):
    """It asks for a change, but you cannot tell which slide or what, or no operation can do it."""

    intent: Literal["unclear"] = "unclear"
    question: Prose = Field("", description="one question to the user")


class ChangeWithoutDeck(FrozenModel):
    """It asks to change a numbered slide of a deck that you made before; but there is none."""

    intent: Literal["change_without_deck"] = "change_without_deck"


Intent = (
    Create
    | StartAnother
    | Answer
    | Modify
    | Refresh
    | Import
    | Check
    | Approve
    | Redo
    | Resume
    | Cancel
    | Question
    | Chat
    | Unclear
    | ChangeWithoutDeck
)

# The likeliest comes first.
INTENTS_BY_SITUATION: dict[Situation, tuple[type[Intent], ...]] = {
    "none": (Create, Chat, Resume, ChangeWithoutDeck),
    "question": (Answer, Create, Cancel, Chat),
    "review": (Modify, Approve, Redo, Create, Cancel, Chat, Unclear),
    "unfinished": (Resume, Create, Cancel, Chat),
    "finished": (Modify, Question, Create, Chat, Cancel, Unclear),
}


class MessageReading(FrozenModel):
    """What one message means, and the language that it asks in."""

    language: Language
    meaning: Annotated[Intent, Field(discriminator="intent")]


def reading_reply(
    intents: Sequence[type[Intent]], is_small: bool = False, has_imported_slides: bool = False
) -> Reply[MessageReading]:
    """The reply that reads a message as one of these intents. A small prompt has no room for every operation."""
    reply = reply_of(_reading_model(tuple(intents)))
    left_out = [
        *DIRECT_OPERATIONS,
        *(_RARER_OPERATIONS if is_small else ()),
        *(() if has_imported_slides else ("redesign",)),
    ]
    for meaning in reply.schema["properties"]["meaning"]["anyOf"]:
        if "operations" in meaning["properties"]:
            operation = meaning["properties"]["operations"]["items"]
            operation["anyOf"] = [one for one in operation["anyOf"] if tag_of(one)[1] not in left_out]
    has_objected = False

    def parse(data: Any) -> MessageReading:
        """A doubtful length is put to the model once, and its second answer stands."""
        nonlocal has_objected
        reading = reply.parse(data)
        request = getattr(reading.meaning, "request", None)
        if request and request.has_doubtful_length and not has_objected:
            has_objected = True
            raise ValueError(
                f"slides is {request.slides}, but slides_said is {request.slides_said!r}. "
                "Give the number of slides that those words ask for, or '' for them if they ask for none"
            )
        return reading

    return Reply(reply.name, reply.schema, parse)


@cache
def _reading_model(intents: tuple[type[Intent], ...]) -> type[MessageReading]:
    description = (
        "the code of the language that the user asks in, such as en, zh, zh-Hant or de; not that of names or quotations"
    )
    return create_model(
        MessageReading.__name__,
        __base__=MessageReading,
        language=(Language, Field(description=description)),
        meaning=(reduce(operator.or_, intents), Field(discriminator="intent" if len(intents) > 1 else None)),
    )
