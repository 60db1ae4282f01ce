"""The model's reading of a request, and how much of it the brief takes.

Small models invent what the user did not say. So a field counts as stated only if the model quotes the user's words
for it, and those words are in their messages. Any other value is only a suggestion.
"""

import re
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from pydantic import Field

from pptgraph import limits
from pptgraph.deck.model import Language
from pptgraph.models import FrozenModel
from pptgraph.planning.brief import Brief, Purpose, slides_for_minutes
from pptgraph.planning.options import Density
from pptgraph.planning.user_outline import UserOutline, UserSlide, parse_outline, possible_outlines
from pptgraph.richtext import escape
from pptgraph.text import Line, one_line
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.design import BrandPart

_MAX_QUERIES = 4
_SUGGESTED_LENGTHS = range(3, limits.GENERATED_SLIDES + 1)
_MIN_TITLES = 2
# A capable model may misquote once, as by mending a typo.
_MIN_INVENTED_QUOTES = 2


class LookWish(FrozenModel):
    part: Literal[BrandPart, "cover_picture", "template", "template_and_source", "saved_look"]
    said: Line = Field("", description="their exact words for it")
    value: Line = Field(
        "", description="hex colours, the main one first; a file's or saved look's name; a font; the text"
    )


class RequestReading(FrozenModel):
    """What the model makes of a request. The descriptions go into the prompt as they stand."""

    topic_said: Line = Field("", description="the user's exact words for the subject")
    topic: Line = Field("", description="the subject as a short phrase, or '' if there is none")
    slides_said: Line = Field("", description="their exact words for the new deck's number of slides, not a source's")
    slides: int = Field(0, description="that number, or else your suggestion from 8 to 15")
    minutes_said: Line = Field("", description="their exact words for how long the talk takes")
    minutes: int = Field(0, description="that time in minutes, or 0")
    style_said: Line = Field("", description="their exact words for the look or tone")
    style: Line = Field("", description="that style, or else your suggestion")
    audience_said: Line = Field("", description="their exact words for who will listen")
    audience: Line = Field("", description="that audience, or else your suggestion")
    # They follow the fields that a brief needs, so that the searches run while the rest of the reply is written.
    queries: list[Line] = Field(
        [], description="3 different, specific searches for facts and figures; one for independent evidence"
    )
    language_said: Line = Field("", description="their exact words that ask for the deck in a certain language")
    deck_language: Language | None = Field(None, description="its code")
    theme: Line = Field("", description="the theme that suits the style", json_schema_extra={"enum": list(THEMES)})
    look: list[LookWish] = Field([], description="each part of their own look that they ask for; usually none")
    purpose: Purpose = Field(
        "talk",
        description="review: reports results; proposal: briefs people who must decide or prepare; "
        "paper: presents research; talk: any other",
    )
    density: Density = Field("talk", description="read if it is a paper to be read alone or should be detailed")
    presenter_said: Line = Field("", description="their exact words for who presents it")
    date_said: Line = Field(
        "", description="their exact words for its date, if a cover could print them: 3 March; not 'in May' or 'Friday'"
    )
    asks_said: list[Line] = Field([], description="their exact words for each thing it must cover or show; often none")
    has_outline: bool = Field(False, description="true only if the user lists the slides' titles; not wishes or facts")
    titles_said: list[Line] = Field([], max_length=limits.GENERATED_SLIDES, description="those titles, exactly")
    outline_concludes: bool = Field(False, description="true if the user's last title is a conclusion or thanks")

    @property
    def has_doubtful_length(self) -> bool:
        """Whether it quotes one number for the length and gives another, as a small model does with its suggestion."""
        quoted_numbers = re.findall(r"\d+", self.slides_said)
        # `int` refuses thousands of digits.
        return len(quoted_numbers) == 1 and Decimal(quoted_numbers[0]) != self.slides


class UpdatedBrief(NamedTuple):
    brief: Brief
    titles_not_found: list[str]
    """Titles that the model reported and that are not in the user's messages."""


def is_quoted_from(quote: str, text: str) -> bool:
    """Whether the words are in the text, whatever their case, spacing and punctuation."""
    letters = _letters_of(quote)
    return bool(letters) and letters in _letters_of(text)


def states_a_topic(reading: RequestReading, text: str) -> bool:
    return bool(reading.topic) and (is_quoted_from(reading.topic_said, text) or is_quoted_from(reading.topic, text))


def apply_reading(brief: Brief, reading: RequestReading) -> UpdatedBrief:
    """The brief with the reading of its latest message taken in. The user's options win over it."""
    outline, titles_not_found = _outline(brief, reading)
    brief = brief.copy_with(outline=outline)
    stated = _stated_values(brief, reading)
    # After the first reading the user has seen our suggestions, and only their own words replace one.
    is_first_reading = len(brief.user_messages) == 1
    if is_first_reading:
        brief = brief.copy_with(**_suggested_values(reading), has_weak_model=_invents_quotes(reading, brief))
    if reading.theme in THEMES and (is_first_reading or "style" in stated):
        brief = brief.copy_with(theme=reading.theme)
    brief = brief.copy_with(**reading.model_dump(include={"purpose", "density"}, exclude_unset=True))
    queries = list(dict.fromkeys(filter(None, reading.queries)))[:_MAX_QUERIES]
    brief = brief.with_stated(**stated).copy_with(queries=queries or brief.queries)
    asks = [ask for ask in dict.fromkeys(reading.asks_said) if is_quoted_from(ask, " ".join(brief.user_messages))]
    brief = brief.copy_with(asks=asks or brief.asks)

    options = brief.options
    flags = {"slides": options.slides, "language": options.lang, "theme": options.theme, "density": options.density}
    brief = brief.copy_with(**{field: value for field, value in flags.items() if value})
    if options.theme or options.design:
        brief = brief.copy_with(design=options.design, has_chosen_theme=True)
    return UpdatedBrief(brief, titles_not_found)


def _suggested_values(reading: RequestReading) -> dict[str, Any]:
    suggestions = {
        "slides": reading.slides if reading.slides in _SUGGESTED_LENGTHS else None,
        "style": reading.style,
        "audience": reading.audience,
    }
    return {field: value for field, value in suggestions.items() if value}


def _stated_values(brief: Brief, reading: RequestReading) -> dict[str, Any]:
    user_text = " ".join(brief.user_messages)

    def proves(quote: str) -> bool:
        """A quotation that holds the whole topic is the request copied out, and proves nothing."""
        return is_quoted_from(quote, user_text) and not is_quoted_from(reading.topic, quote)

    stated: dict[str, Any] = {}
    if states_a_topic(reading, user_text):
        stated["topic"] = reading.topic
    elif "topic" not in brief.stated and (material := _material_name(brief)):
        stated["topic"] = reading.topic or material
    has_minutes = reading.minutes > 0 and is_quoted_from(reading.minutes_said, user_text)
    if has_minutes:
        stated["minutes"] = reading.minutes
    # A small model gives "15-minute" as its proof of 15 slides too.
    quotes_the_time = has_minutes and is_quoted_from(reading.slides_said, reading.minutes_said)
    if reading.slides > 0 and _proves_length(reading, user_text) and not quotes_the_time:
        stated["slides"] = reading.slides
        stated["slide_count_quote"] = reading.slides_said if proves(reading.slides_said) else ""
    elif has_minutes and "slides" not in brief.stated and not brief.outline.slides:
        stated["slides"] = slides_for_minutes(reading.minutes)
    for field, quote in {"presenter": reading.presenter_said, "date": reading.date_said}.items():
        is_a_whole_message = any(is_quoted_from(message, quote) for message in brief.user_messages)
        if is_quoted_from(quote, user_text) and not is_a_whole_message:
            stated[field] = escape(quote)
    if proves(reading.style_said) or (proves(reading.style) and "style" not in brief.stated):
        stated["style"] = reading.style or reading.style_said
    if proves(reading.audience_said) or (proves(reading.audience) and "audience" not in brief.stated):
        stated["audience"] = reading.audience or reading.audience_said
    if reading.deck_language and is_quoted_from(reading.language_said, user_text):
        stated["language"] = reading.deck_language
    return stated


def _proves_length(reading: RequestReading, user_text: str) -> bool:
    """The request copied out proves a length after all, if the number itself is in it."""
    quote = reading.slides_said
    if not is_quoted_from(quote, user_text):
        return False
    return str(reading.slides) in quote or not is_quoted_from(reading.topic, quote)


def _invents_quotes(reading: RequestReading, brief: Brief) -> bool:
    quotes = [quote for name, quote in reading if name.endswith("_said") and isinstance(quote, str) and quote]
    user_text = " ".join(brief.user_messages)
    return sum(not is_quoted_from(quote, user_text) for quote in quotes) >= _MIN_INVENTED_QUOTES


def _material_name(brief: Brief) -> str:
    """An outline or a file gives the topic where the message does not."""
    names = [brief.outline.title]
    names += [slide.title for slide in brief.outline.slides]
    names += [attachment.name for attachment in brief.options.attachments]
    return next(filter(None, names), "")


def _outline(brief: Brief, reading: RequestReading) -> tuple[UserOutline, list[str]]:
    """The outline of the option, or else the one that the model found in the messages, or else the one so far."""
    concludes = reading.outline_concludes or brief.outline.concludes
    if brief.options.outline:
        return parse_outline(brief.options.outline).copy_with(concludes=concludes), []
    titles = list(filter(None, reading.titles_said))
    if not reading.has_outline or not titles:
        return brief.outline, []
    outline, not_found = _find_titles(titles, "\n".join(brief.user_messages))
    if len(outline.slides) < _MIN_TITLES:
        return brief.outline, titles
    return outline.copy_with(concludes=reading.outline_concludes), not_found


def _find_titles(titles: list[str], text: str) -> tuple[UserOutline, list[str]]:
    """The titles in the user's own letters, with the chapters and texts that the message's layout gives them."""
    wanted = {_letters_of(title) for title in titles}
    layout = max(possible_outlines(text), key=lambda outline: len(wanted & _slides_by_letters(outline).keys()))
    listed_slides = _slides_by_letters(layout)
    other_headings = {_letters_of(layout.title), *(_letters_of(slide.chapter) for slide in layout.slides)}

    slides = []
    not_found = []
    for title in titles:
        letters = _letters_of(title)
        if listed_slides.get(letters):
            slides.append(listed_slides[letters].pop(0))
        elif letters and letters in other_headings:
            continue
        elif title in one_line(text):
            slides.append(UserSlide(title=title))
        else:
            not_found.append(title)
    return UserOutline(title=layout.title, slides=slides), not_found


def _slides_by_letters(outline: UserOutline) -> dict[str, list[UserSlide]]:
    """A list for each title, since two chapters may each have a slide called "Summary"."""
    slides: dict[str, list[UserSlide]] = {}
    for slide in outline.slides:
        slides.setdefault(_letters_of(slide.title), []).append(slide)
    return slides


def _letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
