"""The stand-in's slides. Their figures come from the passages in the prompt."""

import re

from tests.standin.bodies import CHART_FORMS, Bodies
from tests.standin.prompt import Source, compact_json, tokens

# A real model's usual length for a slide with its notes.
_MIN_TOKENS = 220
_MIN_SENTENCES = 3
_MIN_FIGURES = 3
_INVENTED_FIGURES = ["64%", "48%", "35%", "21%"]
_KINDS_WITH_A_TAKEAWAY = ("numbers", "comparison", "timeline")
_KINDS_MADE_OF_FIGURES = ("numbers", "table", "hero", "heat", *CHART_FORMS)

_PERCENTAGE = re.compile(r"(?<![\d.,])\d+(?:\.\d+)?%")
_PLAIN_FIGURE = re.compile(
    r"""
    (?<![\w.,/:-]) (?!(?:19|20)\d\d\b)  # not part of a word or a date, and no year
    \d\d[\d,]*(?:\.\d+)?
    (?=[ ;]\W | [;\n] | [ ]\d | $)      # with no unit after it
    """,
    re.VERBOSE,
)
_YEAR = re.compile(r"20\d\d(?![\d,])")
_SENTENCE = re.compile(r".+?[.。]")


def slide(prompt, kind):
    """The reply for a slide of this kind. It may have fields that the prompt does not ask for."""
    source = next((source for source in prompt.sources if _figures_in(source.text)), Source(0, ""))
    title = prompt.line("Your slide") or re.search(r'"title":\s*"(.*?)"', prompt.user)[1]
    content = {"calculations": [], "title": title}
    for name in prompt.block_names:
        block_prompt = prompt.about_block(name)
        content[name] = block_prompt.fields_asked_for(_block(block_prompt, re.sub(r"_\d$", "", name), source))
    if not prompt.block_names:
        content |= _block(prompt, kind, source)
    return content | {
        "takeaway": prompt.words["takeaway"] if kind in _KINDS_WITH_A_TAKEAWAY else "",
        "cites": _cites(prompt, kind, source),
        "notes": _notes(prompt, content),
    }


def _block(prompt, form, source):
    body = Bodies(prompt, _figures_in(source.text) or _INVENTED_FIGURES, _YEAR.findall(source.text)).of_form(form)
    return prompt.within_bounds(_chosen_results(prompt) | {"heading": ""} | body)


def _figures_in(text):
    for pattern in (_PERCENTAGE, _PLAIN_FIGURE):
        figures = pattern.findall(text)
        if len(figures) >= _MIN_FIGURES:
            return figures
    return []


def _chosen_results(prompt):
    first_result = re.search(r"- results \(list of .*? values from (\d+)", prompt.system)
    return (
        {"results": [int(first_result[1])], "series_shown": [], "order": [], "is_swapped": False}
        if first_result
        else {}
    )


def _cites(prompt, kind, source_of_figures):
    if source_of_figures.number:
        return [source_of_figures.number]
    if kind in _KINDS_MADE_OF_FIGURES:
        return []
    return [source.number for source in prompt.sources[:1]]


def _notes(prompt, content):
    """As many sentences as bring the reply to a real model's length."""
    asked_for = prompt.fields_asked_for(content)
    notes = ""
    for count, sentence in enumerate(_SENTENCE.findall(prompt.words["notes"])):
        if count >= _MIN_SENTENCES and tokens(compact_json(asked_for | {"notes": notes})) >= _MIN_TOKENS:
            break
        notes += sentence
    return notes
