"""The model's verdicts on slides that code has brought up to date. The descriptions go into prompts as they stand."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from pptgraph.models import FrozenModel
from pptgraph.replies.schema import Reply
from pptgraph.replies.strict import strict_schema
from pptgraph.text import Line

_MAX_TEXTS = 40


class Correction(FrozenModel):
    text: int
    wording: Line = Field(description="the whole text as it should be, with its tags, in its own language")


class SlideVerdict(FrozenModel):
    slide: int
    corrections: list[Correction] = Field([], max_length=_MAX_TEXTS, description="often empty")
    confirmed: list[int] = Field(
        [], max_length=_MAX_TEXTS, description="the guesses that the sources show to be the figure that the words mean"
    )
    reason: Line = Field("", description="which finding no longer holds and what is so now, in one sentence; or ''")
    wrong_texts: list[int] = Field(
        [], max_length=_MAX_TEXTS, description="those that state that finding; usually empty"
    )


class Recheck(FrozenModel):
    slides: list[SlideVerdict] = Field([], max_length=_MAX_TEXTS, description="one for each slide")


def recheck_reply(text_counts: Mapping[int, int]) -> Reply[Recheck]:
    """`text_counts` has the number of texts of each slide that is judged, by the slide's number."""

    def parse(data: Any) -> Recheck:
        recheck = Recheck.model_validate(data)
        if missing := text_counts.keys() - {verdict.slide for verdict in recheck.slides}:
            raise ValueError(f"slide {min(missing)} has no verdict")
        verdicts = [verdict for verdict in recheck.slides if verdict.slide in text_counts]
        for verdict in verdicts:
            for number in [*verdict.wrong_texts, *(correction.text for correction in verdict.corrections)]:
                if not 1 <= number <= text_counts[verdict.slide]:
                    raise ValueError(f"slide {verdict.slide} has no text {number}")
        return Recheck(slides=verdicts)

    return Reply(Recheck.__name__, strict_schema(Recheck), parse)
