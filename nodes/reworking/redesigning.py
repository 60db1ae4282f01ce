"""Rebuilding an imported slide from our blocks, with every word, number and picture that it has.

Code carries its charts, tables and pictures over. The model only chooses blocks for its words, and shares those out.
"""

from dataclasses import dataclass

from pptgraph.blocks.base import Block
from pptgraph.blocks.catalogue import FORMS, form_named
from pptgraph.blocks.pictures.picture import PictureBlock
from pptgraph.blocks.pictures.row import CaptionedPicture, PictureRowBlock
from pptgraph.blocks.words.bullets import BulletsBlock
from pptgraph.deck.arrangements import MAX_BLOCKS, USES, places_of, seating_for
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.rearranging import with_blocks, with_pictures
from pptgraph.deck.slide_text import content_of
from pptgraph.deck.slides import KINDS, Bullets, Section
from pptgraph.errors import ServiceError
from pptgraph.i18n import Phrase
from pptgraph.parts import Bullet, Picture
from pptgraph.pictures import from_data_uri
from pptgraph.planning.brief import Brief
from pptgraph.planning.menu import small_places, uses_on_offer
from pptgraph.planning.plan import PlannedSlide
from pptgraph.replies.block import BlockRequest
from pptgraph.replies.redesign import Layout, layout_reply, rebuilt_reply
from pptgraph.richtext import plain
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty, one_line

_PICTURES_IN_A_ROW = 4
_LABELS_OF_A_DIAGRAM = 3
_FRAMES = {
    "cover": "alone: the deck's first slide, with its author and date",
    "section": "alone: a divider or a last word, with a title and at most a line or two",
}


@dataclass(frozen=True)
class _Material:
    """What the slide is rebuilt from."""

    slide: BaseSlide
    """Its title, notes and sources."""
    lines: list[tuple[str, int]]
    """Each paragraph, with its level."""
    exhibits: list[Block]
    pictures: list[Picture]


@dataclass(frozen=True)
class Redesigner:
    step: Step
    planned: PlannedSlide
    brief: Brief
    number: int
    neighbours: list[str]

    def rebuilt(self, slide: ImportedSlide, original: bytes) -> tuple[BaseSlide, list[Phrase]]:
        """The new slide, and what to tell the user. One with something that we cannot rebuild stays as it is."""
        from pptgraph.imported.redesign import slide_parts  # python-pptx is slow to import

        parts = slide_parts(original, slide)
        pictures = [self._stored(picture) for picture in parts.pictures]
        material = self._with_wished_form(_Material(_frame_of(slide), _lines_of(slide), parts.blocks, pictures))
        if obstacles := [*parts.lost, *self._obstacles(slide, material)]:
            kept = Phrase("Slide {number} is kept as it is. {reason}", number=self.number, reason=obstacles[0])
            return slide, [kept]

        warnings = [Phrase("Slide {number}: {text}", number=self.number, text=change) for change in parts.left_out]
        try:
            return self._designed(material, slide.role), warnings
        except ServiceError as error:
            if error.cause != "reply":
                raise
        warning = Phrase("Slide {number} is a plain list, since no other form kept all its words.", number=self.number)
        return _as_a_list(material), [*warnings, warning]

    def _obstacles(self, slide: ImportedSlide, material: _Material) -> list[Phrase]:
        """The model cannot see what a drawing's arrows join, so it redraws one only as a form that the user names."""
        obstacles = []
        if len(_fixed_blocks(material)) + bool(material.lines) > MAX_BLOCKS:
            obstacles.append(Phrase("It has more charts, tables and pictures than one of my slides holds."))
        has_drawing = any(other.kind == "drawing" for other in slide.others)
        label_count = sum(text.role == "label" for text in slide.texts)
        if has_drawing and label_count >= _LABELS_OF_A_DIAGRAM and not self.planned.wished_form:
            obstacles.append(
                Phrase("Its diagram would lose its arrows. Name a form, such as a flow, to have it redrawn.")
            )
        return obstacles

    def _stored(self, picture: Picture) -> Picture:
        """It may be a diagram, so it is never cropped."""
        return picture.copy_with(file=self.step.blobs.save(from_data_uri(picture.file)), whole=True)

    def _with_wished_form(self, material: _Material) -> _Material:
        """A lone chart or table takes another form of its own kind by code. For another kind it becomes words."""
        if self.planned.wished_form not in FORMS or len(material.exhibits) != 1:
            return material
        (exhibit,) = material.exhibits
        form = form_named(self.planned.wished_form)
        if type(exhibit) is form.block:
            return _Material(
                material.slide, material.lines, [exhibit.copy_with(**form.choice.preset)], material.pictures
            )
        return _Material(material.slide, [*material.lines, (content_of(exhibit), 0)], [], material.pictures)

    def _designed(self, material: _Material, role: str) -> BaseSlide:
        fixed = _fixed_blocks(material)
        can_be_a_frame = not material.exhibits and len(material.pictures) <= (role != "content")
        if can_be_a_frame and role in _FRAMES and not self.planned.wished_form:
            return _as_a_frame(material, role)
        if not material.lines:
            return with_blocks(material.slide, fixed) if fixed else Section(**material.slide.common_fields())
        layout = self._layout(material, fixed, can_be_a_frame)
        if frames := [name for name in layout.blocks if name in _FRAMES]:
            return _as_a_frame(material, frames[0])
        if "pictures" in layout.blocks:  # The row is then written, with the words that belong under each picture.
            fixed = material.exhibits

        forms = layout.blocks if layout.blocks or fixed else ["bullets"]
        seating = seating_for([*map(type, fixed), *(form_named(form).block for form in forms)], layout.arrangement)
        places = (
            dict(zip(seating.order, places_of(seating.arrangement, len(seating.order)) or (), strict=True))
            if seating
            else {}
        )
        requests = [BlockRequest(form, places.get(index, "full")) for index, form in enumerate(forms, len(fixed))]
        kept_text = join_nonempty(material.slide.title, *map(content_of, material.exhibits))
        reply = rebuilt_reply(requests, [text for text, _level in material.lines], kept_text)
        written = self.step.ask("rebuild_slide", reply, self.planned.id, **self._prompt_values(material, fixed))
        blocks = [*fixed, *(_with_every_picture(block, material.pictures) for block in written.blocks)]
        return with_blocks(material.slide.copy_with(**written.surroundings), blocks, layout.arrangement)

    def _layout(self, material: _Material, fixed: list[Block], can_be_a_frame: bool) -> Layout:
        uses = uses_on_offer(len(material.pictures), can_illustrate=False, is_small=self.step.has_small_prompts)
        uses = {name: use for name, use in uses.items() if name not in ("picture", "full_picture")}
        if len(material.pictures) > _PICTURES_IN_A_ROW:
            uses.pop("pictures", None)
        if can_be_a_frame:
            uses |= _FRAMES
        return self.step.ask(
            "lay_out_slide",
            layout_reply(list(uses), MAX_BLOCKS - len(fixed)),
            self.planned.id,
            kinds=uses,
            arrangements={} if self.step.has_small_prompts else USES,
            small_places=small_places(list(uses)),
            **self._prompt_values(material, fixed),
        )

    def _prompt_values(self, material: _Material, fixed: list[Block]) -> dict[str, object]:
        form = self.planned.wished_form
        is_met = any(block.choice.name == form for block in fixed)
        return {
            "topic": self.brief.topic,
            "number": self.number,
            "neighbours": self.neighbours,
            "title": plain(material.slide.title),
            "lines": material.lines,
            "fixed": [block.choice.name for block in fixed],
            "pictures": [picture.alt for picture in material.pictures],
            "wish": join_nonempty(self.planned.point, f"Show it as {form}" if form and not is_met else "", by="; "),
        }


def _without_marks(text: str) -> str:
    from pptgraph.imported.marks import without_marks  # python-pptx is slow to import

    return one_line(without_marks(text))


def _frame_of(slide: ImportedSlide) -> BaseSlide:
    return Bullets(**slide.common_fields()).copy_with(title=_without_marks(slide.title))


def _lines_of(slide: ImportedSlide) -> list[tuple[str, int]]:
    """A footer that is only a slide number has no letter, and the look gives the slide its own."""
    lines = []
    for text in slide.texts:
        for paragraph in text.paragraphs:
            if text.role != "footer" or any(map(str.isalpha, plain(paragraph.text))):
                lines.append((_without_marks(paragraph.text), paragraph.level))
    lines += [(_without_marks(words), 0) for other in slide.others for words in other.words]
    return [(text, level) for text, level in lines if text]


def _fixed_blocks(material: _Material) -> list[Block]:
    blocks = list(material.exhibits)
    for start in range(0, len(material.pictures), _PICTURES_IN_A_ROW):
        first, *others = material.pictures[start : start + _PICTURES_IN_A_ROW]
        row = [CaptionedPicture(picture=picture) for picture in (first, *others)]
        blocks.append(PictureRowBlock(items=row) if others else PictureBlock(picture=first))
    return blocks


def _with_every_picture(block: Block, pictures: list[Picture]) -> Block:
    if not isinstance(block, PictureRowBlock):
        return block
    items = [*block.items, *[CaptionedPicture()] * (len(pictures) - len(block.items))]
    filled = [item.copy_with(picture=picture) for item, picture in zip(items, pictures, strict=False)]
    return block.copy_with(items=[*filled, *items[len(pictures) :]])


def _as_a_frame(material: _Material, kind: str) -> BaseSlide:
    lines = [text for text, _level in material.lines]
    title = material.slide.title or (lines.pop(0) if lines else "")
    frame = KINDS[kind](**material.slide.common_fields(), kind=kind).copy_with(title=title, subtitle=" · ".join(lines))
    return with_pictures(frame, material.pictures)


def _as_a_list(material: _Material) -> BaseSlide:
    bullets: list[Bullet] = []
    for text, level in material.lines:
        if level and bullets:
            bullets[-1] = bullets[-1].copy_with(points=[*bullets[-1].points, text])
        else:
            bullets.append(Bullet(text=text))
    return with_blocks(material.slide, [*_fixed_blocks(material), BulletsBlock(items=bullets)])
