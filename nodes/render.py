"""RENDER: lay the deck out, write the .pptx, and record a version."""

from pptgraph.deck.assemble import assemble
from pptgraph.deck.brief import Brief
from pptgraph.deck.model import Deck
from pptgraph.deck.plan import Planned, Storyline
from pptgraph.deck.slides import KINDS, PICTURE_KINDS, BaseSlide, Picture
from pptgraph.deck.words import words_for
from pptgraph.graph.state import State
from pptgraph.graph.step import Step
from pptgraph.layout.trim import trimmed
from pptgraph.phrases import phrase
from pptgraph.storage.store import Version
from pptgraph.themes.builtin import theme_named


def render(state: State, step: Step) -> State:
    """Write the file."""
    from pptgraph.render.pptx import render_pptx  # python-pptx is slow to import, and only this state needs it

    brief, store = Brief.model_validate(state["brief"]), step.services.store
    theme, words = theme_named(brief.theme), words_for(brief.language)
    whole = assemble(
        brief,
        Storyline.model_validate(state["storyline"]),
        [Planned.model_validate(planned) for planned in state["plan"]],
        {key: _slide(state, key) for key in state["written"]},
        step.research(state["research"]).sources,
    )
    deck = whole.but(slides=[trimmed(slide, theme, words) for slide in whole.slides])
    rendered = render_pptx(store.with_pictures(step.thread_id, deck), theme)
    versions = state.get("versions", [])
    version = Version(
        number=len(versions) + 1,
        title=deck.title,
        slides=rendered.slides,
        deck=step.blobs.save(deck.to_json().encode()),
        pptx=step.blobs.save(rendered.data),
    )
    path = store.local_copy(step.thread_id, version)
    warned = step.warn(state, _left_out(state, step, brief, whole, deck))
    return warned | {"versions": [*versions, version], "path": str(path), "stage": "SUCCESS"}


def _slide(state: State, key: str) -> BaseSlide:
    slide = KINDS[state["written"][key]["kind"]].model_validate(state["written"][key])
    picture = state["pictures"].get(key, {})
    return slide.but(picture=Picture.model_validate(picture, extra="ignore")) if "file" in picture else slide


def _left_out(state: State, step: Step, brief: Brief, whole: Deck, deck: Deck) -> list[str]:
    warnings = []
    if not brief.options.images:
        warnings.append(phrase(brief.speaks, "pictures.off"))
    elif not step.services.settings.image_model:
        warnings.append(phrase(brief.speaks, "pictures.no_model"))
    if errors := [picture["error"] for picture in state["pictures"].values() if "error" in picture]:
        warnings.append(phrase(brief.speaks, "pictures.failed", detail=errors[0]))
    pictures = {n: getattr(own, "picture", None) for n, own in enumerate(whole.slides, 1) if own.kind in PICTURE_KINDS}
    affected = {
        "pictures.found": [n for n, picture in pictures.items() if picture and picture.credit],
        "pictures.missing": [n for n, picture in pictures.items() if not picture],
        "trimmed": [
            n for n, (before, after) in enumerate(zip(whole.slides, deck.slides, strict=True), 1) if before != after
        ],
    }
    return warnings + [
        phrase(brief.speaks, key, numbers=", ".join(map(str, own))) for key, own in affected.items() if own
    ]
