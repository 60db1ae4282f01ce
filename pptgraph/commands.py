"""The commands: all that a user can ask of a thread. The page and the command line submit them to `Runs`.

Only `Make` and `Say` hold words that the model has to read. What every other command means is known with no call.
"""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from pptgraph.editing.operations import AnyOperation
from pptgraph.editing.review import EditedRow
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.planning.brief import BriefChoices
from pptgraph.planning.options import Options
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.text import Line, join_nonempty


class WithFiles(FrozenModel):
    """A command that may bring files."""

    options: Options = Options()
    uploads: list[File] = Field([], exclude=True)
    """Files that are in memory. They are read and stored with those that `options` names by path."""
    template: PreparedTemplate | None = Field(None, exclude=True)
    """One that is in memory, in place of any that `options` names."""


class _Words(WithFiles):
    """A command that holds the user's own words, and whatever came with them."""

    text: str


class Make(_Words):
    """Start a new deck from a request. The current deck's own request resumes it instead, or returns its result."""

    type: Literal["make"] = "make"


class Say(_Words):
    """Send any message: a request, an answer, a change or a question."""

    type: Literal["say"] = "say"
    slide: int | None = Field(None, ge=1)
    """The slide that the user is looking at, if the message is about that one."""
    choices: BriefChoices | None = None
    """At a question: the answers that were picked beside the typed ones."""
    outline: list[EditedRow] | None = None
    """At a review: the outline as the user has edited it, which the message is then about."""


class Answer(FrozenModel):
    """At a question: go on with these choices, and with our suggestions for the rest."""

    type: Literal["answer"] = "answer"
    choices: BriefChoices = BriefChoices()


class Approve(FrozenModel):
    """At a review: write the deck, from the edited outline if there is one."""

    type: Literal["approve"] = "approve"
    outline: list[EditedRow] | None = None


class Redo(FrozenModel):
    """At a review: plan another outline, and show that."""

    type: Literal["redo"] = "redo"


class Edit(WithFiles):
    """Apply operations to the finished deck, or to the outline under review."""

    type: Literal["edit"] = "edit"
    operations: list[AnyOperation] = Field(min_length=1)
    version: int | None = Field(None, ge=1)
    """The version that the user had before them. If it is no longer the latest, the command is refused."""
    summary: Line = ""
    """How the conversation shows the command. Nothing reads it."""


class Refresh(WithFiles):
    """Bring the finished deck up to date with these files, which take the place of those that it was made from."""

    type: Literal["refresh"] = "refresh"


class Import(WithFiles):
    """Make this one presentation, exactly as it is, the thread's next version. It can begin a thread."""

    type: Literal["import"] = "import"


class Restore(FrozenModel):
    """Make an earlier version the current one, as a new version. With no number, undo the last change."""

    type: Literal["restore"] = "restore"
    version: int | None = Field(None, ge=1)
    latest: int | None = Field(None, ge=1)
    """The version that the user took for the latest. If it no longer is, the command is refused."""


class Resume(FrozenModel):
    """Go on with work that was stopped, crashed or failed."""

    type: Literal["resume"] = "resume"


class Cancel(FrozenModel):
    """Give up unfinished work. The last finished version, if there is one, is the current deck again."""

    type: Literal["cancel"] = "cancel"


class Stop(FrozenModel):
    """Start no further call in a running thread. What is finished is kept."""

    type: Literal["stop"] = "stop"


# A stop acts on the run itself. The others become a message in the thread.
MessageCommand = Make | Say | Answer | Approve | Redo | Edit | Refresh | Import | Restore | Resume | Cancel
Command = MessageCommand | Stop

_MESSAGE_COMMAND = TypeAdapter[MessageCommand](Annotated[MessageCommand, Field(discriminator="type")])


def parse_command(data: object) -> MessageCommand:
    """The command that was stored as this JSON."""
    return _MESSAGE_COMMAND.validate_python(data)


def transcript_line(command: MessageCommand, language: str) -> str:
    """How the conversation shows the command. It is for people: the graph acts on the command itself."""
    line = _describe(command)
    return line if isinstance(line, str) else line.in_language(language)


def _describe(command: MessageCommand) -> Phrase | str:
    match command:
        case Say(slide=int(number)):
            return Phrase("Slide {number}: {text}", number=number, text=command.text)
        case Make() | Say():
            return command.text
        case Answer():
            return _describe_choices(command.choices)
        case Approve():
            return Phrase("Write it with this outline.")
        case Redo():
            return Phrase("Try another outline.")
        case Edit():
            return command.summary or Phrase("A direct change")
        case Refresh():
            return Phrase("Refresh the deck from {names}.", names=_file_names(command))
        case Import():
            return Phrase("Import {name}.", name=_file_names(command))
        case Restore(version=int(number)):
            return Phrase("restore version {number}", number=number)
        case Restore():
            return Phrase("undo")
        case Resume():
            return Phrase("continue")
        case Cancel():
            return Phrase("cancel")


def _file_names(command: WithFiles) -> str:
    return ", ".join(attachment.name for attachment in command.options.attachments)


def _describe_choices(choices: BriefChoices) -> Phrase | str:
    words = join_nonempty(choices.style or "", choices.audience or "", by=" · ")
    if choices.slides is None:
        return words or Phrase("you decide")
    length = Phrase("{value} slides", value=choices.slides)
    return Phrase("{length} · {words}", length=length, words=words) if words else length
