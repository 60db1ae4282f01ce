"""What a refresh has to ask where a match is not plain. The fields' descriptions go into prompts as they stand."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import Field

from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.replies.schema import Reply
from pptgraph.replies.strict import strict_schema

NONE_OF_THEM = ""
_MAX_QUESTIONS = 40
_MAX_LISTED_OPTIONS = 12

Answers = Mapping[str, str]
"""For each settled question's key, the chosen option or NONE_OF_THEM."""


class Question(NamedTuple):
    key: str
    wording: Phrase
    options: list[str]


class Unsettled(Exception):
    """The refresh cannot go on until these are answered."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(", ".join(question.key for question in questions))
        self.questions = list(questions[:_MAX_QUESTIONS])


class Choice(FrozenModel):
    question: int
    option: int = Field(description="the number of the option that the user means; 0 if they say that none is right")


class Choices(FrozenModel):
    choices: list[Choice] = Field([], max_length=_MAX_QUESTIONS, description="only those that the user's words settle")


def listed(options: Sequence[str]) -> str:
    names = [f'"{option}"' for option in options[:_MAX_LISTED_OPTIONS]]
    return ", ".join(names) + (", …" if len(options) > len(names) else "")


def exact_answer(questions: Sequence[Question], message: str) -> Answers:
    """A message that is just an option of the only question needs no model."""
    if len(questions) != 1:
        return {}
    (question,) = questions
    words = message.strip(" \"'“”.。").casefold()
    option = next((option for option in question.options if option.casefold() == words), None)
    return {question.key: option} if option else {}


def choices_reply(questions: Sequence[Question]) -> Reply[Answers]:
    def parse(data: Any) -> Answers:
        answers = {}
        for choice in Choices.model_validate(data).choices:
            if not 1 <= choice.question <= len(questions):
                raise ValueError(f"there is no question {choice.question}")
            question = questions[choice.question - 1]
            if not 0 <= choice.option <= len(question.options):
                raise ValueError(f"question {choice.question} has no option {choice.option}")
            answers[question.key] = [NONE_OF_THEM, *question.options][choice.option]
        return answers

    return Reply(Choices.__name__, strict_schema(Choices), parse)
