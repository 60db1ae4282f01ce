"""The brief: what deck the user wants, and how much of that they have really said."""

from typing import Literal, get_args

from pydantic import Field

from pptgraph import limits
from pptgraph.models import FrozenModel, StoredModel
from pptgraph.parts import Picture
from pptgraph.planning.options import Density, Options, StoredTemplate
from pptgraph.planning.user_outline import UserOutline
from pptgraph.text import Line, Prose
from pptgraph.themes.design import Brand, Design

RequiredField = Literal["topic", "slides", "style", "audience"]
REQUIRED_FIELDS: tuple[RequiredField, ...] = get_args(RequiredField)
Purpose = Literal["review", "proposal", "pitch", "lesson", "paper", "talk"]

_WORDS_SPOKEN_IN_A_MINUTE = 130
_MINUTES_A_SLIDE = 1.4
_MIN_SLIDES_FOR_A_TALK = 3
# For the rest, the learners work.
_SHARE_OF_A_LESSON_SPOKEN = 1 / 3
_SPOKEN_WORDS_A_SLIDE = (20, 400)
# `Brief.for_parallel_task` keeps the start and the end of a longer message, where people put their instructions.
_LONG_MESSAGE = 1500
_KEPT_START = 1000
_KEPT_END = 400


class BriefChoices(FrozenModel):
    """Answers to our question that the user picked from a list, and that therefore need no model call."""

    slides: int | None = Field(None, ge=1, le=limits.GENERATED_SLIDES)
    style: Line | None = None
    audience: Line | None = None
    theme: str | None = None
    """The built-in theme that goes with the style."""


class Brief(StoredModel):
    """What a deck is to be. A required field that is not in `stated` holds our suggestion."""

    former_names = {"words": "user_messages", "speaks": "reply_language", "edits": "edit_texts"}

    user_messages: list[Prose]
    """The request, and then the answers to our questions about it."""
    reply_language: str
    """The language that the assistant talks in. `language` is that of the deck."""
    today: str
    """The date of the request, as YYYY-MM-DD."""
    options: Options = Options()
    topic: Line = ""
    slides: int = 10
    style: Line = ""
    audience: Line = ""
    language: str = "en"
    theme: str = "business"
    design: Design | None = None
    """What goes over the theme: the art director's choices, or those of the user's theme file."""
    has_chosen_theme: bool = False
    """The user has picked the theme, so no art director is asked."""
    cover_scene: Line = ""
    """What a picture that is made for the cover is to show."""
    cover_picture: Picture | None = None
    """The user's own."""
    purpose: Purpose = "talk"
    density: Density = "talk"
    minutes: int = 0
    """How long the talk is to take, if the user has said."""
    presenter: Line = ""
    date: Line = ""
    """When the talk is given, in the user's words."""
    queries: list[Line] = []
    """What to search the web and the files for."""
    asks: list[Line] = []
    """Each thing that the deck is to cover or show, in the user's words."""
    stated: list[RequiredField] = []
    slide_count_quote: Line = ""
    """The user's words for the deck's length, such as "12 slides"."""
    instructions: list[Prose] = []
    """What the user added while the deck was being made."""
    outline: UserOutline = UserOutline()
    """The titles that the user has fixed, read from their message or from the text in `options.outline`."""
    has_weak_model: bool = False
    """The model quoted words that the request does not have, so it is asked only for simple slides."""
    edit_texts: list[Prose] = []
    """What the user typed in reviewing or changing the deck."""
    locked_ids: list[str] = []
    """The slides that the user has locked against rewriting."""
    imported_lines: list[Line] = []
    """The lines with figures on the slides that the user has imported, which are their own words too."""

    @property
    def user_text(self) -> str:
        """The text whose figures need no citation, because the user typed it. The slide count is taken out."""
        messages = self.user_messages
        if self.slide_count_quote:
            messages = [message.replace(self.slide_count_quote, " ") for message in messages]
        return "\n".join([*messages, self.options.outline, *self.instructions, *self.edit_texts, *self.imported_lines])

    @property
    def template(self) -> StoredTemplate | None:
        return self.options.stored_template

    @property
    def brand(self) -> Brand | None:
        return self.options.stored_brand

    @property
    def look_identity(self) -> str:
        """The same for two briefs of a thread whose decks look alike."""
        return self.model_dump_json(include={"theme": True, "design": True, "options": {"size", "template", "brand"}})

    @property
    def is_thorough(self) -> bool:
        """Whether the model reads, calculates and checks in depth. A weak one would add more faults than it found."""
        return not (self.options.quick or self.has_weak_model)

    @property
    def year(self) -> int:
        return int(self.today[:4])

    @property
    def has_stated_length(self) -> bool:
        """Whether the user gave a number of slides. An outline only implies one, which the budget works out."""
        return bool(self.options.slides) or "slides" in self.stated

    @property
    def is_for_outsiders(self) -> bool:
        """Whether its audience knows nothing of the files that it is made from."""
        return self.purpose in ("pitch", "lesson")

    def spoken_words(self, slide_count: int) -> int:
        """How many words of notes each of so many slides needs to fill the minutes. 0 if no time was given."""
        if not self.minutes:
            return 0
        fewest, most = _SPOKEN_WORDS_A_SLIDE
        minutes = self.minutes * (_SHARE_OF_A_LESSON_SPOKEN if self.purpose == "lesson" else 1)
        words = round(minutes * _WORDS_SPOKEN_IN_A_MINUTE / max(slide_count, 1), -1)
        return max(fewest, min(int(words), most))

    @property
    def is_too_long(self) -> bool:
        return self.slides > limits.GENERATED_SLIDES

    @property
    def missing(self) -> list[RequiredField]:
        """The required fields that neither the user's words nor their options give."""
        known = set(self.stated)
        if self.options.slides or self.outline.slides:
            known.add("slides")
        if self.options.theme or self.options.design or self.template or self.brand:
            known.add("style")
        return [field for field in REQUIRED_FIELDS if field not in known]

    @property
    def suggestions(self) -> dict[str, str | int]:
        """Our value for each missing field that we have one for."""
        return {field: getattr(self, field) for field in self.missing if getattr(self, field)}

    def with_stated(self, **values: object) -> "Brief":
        """The brief with these values, of which the required fields now count as stated."""
        stated = [field for field in REQUIRED_FIELDS if field in self.stated or field in values]
        return self.copy_with(**values, stated=stated)

    def with_choices(self, choices: BriefChoices) -> "Brief":
        brief = self.with_stated(**choices.model_dump(exclude_none=True))
        return brief.copy_with(has_chosen_theme=True) if choices.theme else brief

    def for_parallel_task(self) -> "Brief":
        """The brief as a parallel task gets it: small, since every task's copy goes into the checkpoint.

        What is left out reaches the task through the research.
        """
        return self.copy_with(
            user_messages=[_abridge(message) for message in self.user_messages],
            queries=[],
            outline=UserOutline(),
            edit_texts=[],
            imported_lines=[],
            options=self.options.copy_with(outline="", files=[]),
        )


def slides_for_minutes(minutes: int) -> int:
    """The length of a deck that takes so long to present."""
    return max(_MIN_SLIDES_FOR_A_TALK, min(round(minutes / _MINUTES_A_SLIDE), limits.GENERATED_SLIDES))


def _abridge(message: str) -> str:
    if len(message) < _LONG_MESSAGE:
        return message
    return f"{message[:_KEPT_START]} … {message[-_KEPT_END:]}"
