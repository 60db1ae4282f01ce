"""IMPORT: make someone's own presentation, exactly as it is, the thread's next version. It calls no model."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_text import shown_content
from pptgraph.detection import language_of
from pptgraph.editing.pending import PendingEdit
from pptgraph.errors import InputError, RequestRefused
from pptgraph.evidence.retrieval.research import Research
from pptgraph.files import File, naming_file_in_errors
from pptgraph.i18n import Phrase
from pptgraph.nodes.conversation.importing import brief_for_import
from pptgraph.nodes.render import begin_postponed_edit
from pptgraph.planning.brief import Brief
from pptgraph.richtext import plain
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import State, billed_ids, pending_edit
from pptgraph.runtime.step import Step
from pptgraph.runtime.template_library import store_with_thread
from pptgraph.storage.store import Version
from pptgraph.text import join_nonempty

if TYPE_CHECKING:
    from pptgraph.imported.matching import Match

# A file is compared with so many of the latest versions, to find the one that was downloaded.
_VERSIONS_COMPARED = 10
_SAMPLE_LENGTH = 5000


def import_deck(state: State, step: Step) -> State:
    """Store the file as a version. Slides that are untouched since it left this thread are ours again."""
    from pptgraph.imported.checking import check_importable  # python-pptx is slow to import

    pending = pending_edit(state)
    assert pending is not None
    attachment, *other_files = pending.options.attachments
    try:
        file = File(attachment.name, check_importable(File(attachment.name, step.blobs.load(attachment.original))))
    except InputError as error:
        raise RequestRefused(Phrase("{problem}", problem=error)) from None
    file_key = step.blobs.save(file.data)
    versions = state.get("versions", [])
    with naming_file_in_errors(file.name):
        match, origin = _matched(file.data, file_key, versions, step)
    if origin:
        deck, brief, warnings = _after_a_round_trip(match, origin, versions[-1], step)
        summary = _what_came_back(match, file.name)
    else:
        deck, brief, warnings = _as_a_new_deck(match, file, pending.language, step)
        summary = Phrase('"{name}" is imported as it is: {count} slides.', name=file.name, count=len(deck.slides))
    imported_lines = dict.fromkeys([*brief.imported_lines, *_lines_with_figures(deck.slides)])
    brief = brief.copy_with(reply_language=pending.language, imported_lines=list(imported_lines))

    version = Version(
        number=len(versions) + 1,
        undo=len(versions) or None,
        summary=summary.in_language(pending.language),
        title=deck.title,
        slides=len(deck.slides),
        usage=step.blobs.usage(billed_ids(state)),
        deck=step.save(deck),
        pptx=file_key,
        brief=step.save(brief),
        research=origin["research"] if origin else step.save(Research()),
    )
    update = step.warn({}, [warning.in_language(pending.language) for warning in warnings])
    update |= {
        "brief": brief.model_dump(),
        "versions": [*versions, version],
        "version": version["number"],
        "slides": version["slides"],
        "path": str(step.services.store.local_copy(step.thread_id, version)),
    }
    other_material = pending.options.copy_with(files=other_files)
    if state.get("postponed"):
        task = PendingEdit(id=f"after {version['number']}", text=state["postponed"], options=other_material)
        return update | begin_postponed_edit(task)
    return update | {"options": other_material.to_json()}


IMPORT = StateNode("IMPORT", Phrase("Opening your deck"), import_deck, jumps_to=("EDIT",))


def _matched(data: bytes, file_key: str, versions: list[Version], step: Step) -> tuple["Match", Version | None]:
    """The file's slides, and the version that it was made from, if any."""
    from pptgraph.imported.matching import Earlier, match_slides

    candidates = versions[-_VERSIONS_COMPARED:]
    earlier = [
        Earlier(
            step.services.store.with_pictures(step.thread_id, step.load(Deck, version["deck"])),
            step.theme(step.load(Brief, version["brief"])),
            step.blobs.load(version["pptx"]),
        )
        for version in candidates
    ]
    match = match_slides(data, file_key, earlier)
    return match, None if match.version is None else candidates[match.version]


def _after_a_round_trip(
    match: "Match", origin: Version, latest: Version, step: Step
) -> tuple[Deck, Brief, list[Phrase]]:
    deck = step.load(Deck, origin["deck"])
    ours = {slide.id: slide for slide in deck.slides if slide.kind != "imported" and slide.id in match.untouched}
    slides = [slide if slide.kind == "imported" else ours[slide.id] for slide in match.slides]
    warnings = []
    if origin["deck"] != latest["deck"]:
        warning = Phrase(
            "The file was made from version {number}, so it lacks the changes since. Those are still in version "
            "{latest}.",
            number=origin["number"],
            latest=latest["number"],
        )
        warnings.append(warning)
    return deck.copy_with(slides=slides, base=match.base), step.load(Brief, origin["brief"]), warnings


def _as_a_new_deck(match: "Match", file: File, reply_language: str, step: Step) -> tuple[Deck, Brief, list[Phrase]]:
    from pptgraph.imported.look import own_template

    brief = brief_for_import(file.name, reply_language)
    title = plain(match.slides[0].title) or brief.topic
    words = join_nonempty(*(f"{plain(slide.title)} {shown_content(slide)}" for slide in match.slides))
    brief = brief.copy_with(topic=title, language=language_of(words[:_SAMPLE_LENGTH]), slides=len(match.slides))
    warnings = []
    if template := own_template(file):
        brief = brief.copy_with(options=brief.options.copy_with(template=store_with_thread(template, step.blobs)))
    else:
        warnings.append(Phrase("Its layouts cannot take new slides, so those will have a built-in look."))
    deck = Deck.model_validate({"title": title, "language": brief.language, "slides": match.slides, "base": match.base})
    return deck, brief, warnings


def _what_came_back(match: "Match", name: str) -> Phrase:
    return Phrase(
        'This is "{name}" as you saved it. Slides changed by hand: {changed}. Added: {added}. '
        "Removed: {removed}. The other {untouched} keep their sources and calculations.",
        name=name,
        changed=_numbers_of(match.changed, match),
        added=_numbers_of(match.added, match),
        removed=", ".join(f'"{plain(slide.title)}"' for slide in match.removed) or Phrase("none"),
        untouched=len(match.untouched),
    )


def _numbers_of(slide_ids: list[str], match: "Match") -> str | Phrase:
    numbers = [str(number) for number, slide in enumerate(match.slides, 1) if slide.id in slide_ids]
    return ", ".join(numbers) or Phrase("none")


def _lines_with_figures(slides: Iterable[BaseSlide]) -> list[str]:
    lines = []
    for slide in slides:
        if isinstance(slide, ImportedSlide):
            lines += [slide.title, *slide.notes.splitlines()]
            lines += [join_nonempty(bullet.heading, bullet.text, *bullet.points) for bullet in slide.as_bullets()]
    return [plain(line) for line in lines if any(map(str.isdigit, plain(line)))]
