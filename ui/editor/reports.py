"""What stands behind a version, as JSON: a slide's figures and sources; the deck's findings, files and changes."""

from pptgraph.evidence.refreshing.changes import Changes
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.richtext import plain
from pptgraph.runs.inspection import Excerpt, Inspection, TracedFigure, Working
from pptgraph.text import join_label
from pptgraph.ui.editor.descriptions import Json
from pptgraph.ui.editor.shown import ShownVersion
from pptgraph.ui.text import in_page_words


def describe_evidence(shown: ShownVersion, number: int, language: str) -> Json:
    slide = shown.slide(number)
    labels = labels_for(language)
    sources = [
        {
            "title": f"[{source.number}] {source.title}",
            "site": source.site,
            "link": source.link,
            "quotes": [
                join_label(labels.places([quote.place]), quote.text)
                for quote in slide.quotes
                if quote.source == source.number
            ],
        }
        for source in shown.deck.sources
        if source.number in slide.cites
    ]
    figures = [_describe_figure(figure, language) for figure in _inspection(shown).figures(number)]
    return {"figures": figures, "sources": sources}


def describe_findings(shown: ShownVersion, language: str) -> list[Json]:
    return [
        {
            "slide": finding.slide,
            "words": plain(finding.words),
            "problem": finding.problem if isinstance(finding.problem, str) else finding.problem.in_language(language),
        }
        for finding in _inspection(shown).findings()
    ]


def describe_files(shown: ShownVersion, language: str) -> list[Json]:
    return [
        use._asdict() | {"warnings": [in_page_words(warning, language) for warning in use.warnings]}
        for use in _inspection(shown).files()
    ]


def describe_changes(shown: ShownVersion) -> Json:
    """What the refresh that made the version has changed. Each slide has its number, or None if it is gone."""
    key = shown.version.get("changes")
    changes = shown.services.load(shown.thread_id, Changes, key) if key else Changes()
    numbers = {slide.id: number for number, slide in enumerate(shown.deck.slides, 1)}
    slides = [slide.model_dump() | {"number": numbers.get(slide.slide)} for slide in changes.slides]
    return changes.model_dump(include={"files", "columns"}) | {"slides": slides}


def _inspection(shown: ShownVersion) -> Inspection:
    return Inspection(shown.services, shown.thread_id, shown.version)


def _describe_figure(figure: TracedFigure, language: str) -> Json:
    described: Json = {"text": figure.text, "path": figure.path, "is_unverified": figure.is_unverified}
    match figure.evidence:
        case Excerpt() as excerpt:
            described["excerpt"] = excerpt._replace(place=labels_for(language).places([excerpt.place]))._asdict()
        case Working() as working:
            described["working"] = working._asdict()
    return described
