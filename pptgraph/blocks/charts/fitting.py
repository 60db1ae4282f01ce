"""Fits a chart in its box.

It gives up, in this order: large labels; a label on every value, for a scale; annotations on the chart, for lines of
text under it; and last the form that was asked for.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from pptgraph.blocks.charts.annotations import annotated, highlight_band, reference_text
from pptgraph.blocks.charts.arrow import arrow_headroom, pill_size
from pptgraph.blocks.charts.change import Change, change_in
from pptgraph.blocks.charts.dataset import PARTIAL_MARK, Dataset
from pptgraph.blocks.charts.forms.table import FORMS, Form, FormName, Layout
from pptgraph.blocks.charts.sketch import Drawn, Sketch
from pptgraph.i18n import Phrase
from pptgraph.i18n.writing import writing_of
from pptgraph.layout.context import GAP, SMALL_SIZE, LayoutContext, NoRoom
from pptgraph.layout.group import Group, Placed
from pptgraph.layout.placed import Paragraph, Run, Shape
from pptgraph.layout.plot import Plot
from pptgraph.richtext import escape, plain
from pptgraph.text import join_label, join_nonempty
from pptgraph.themes.geometry import Box

_MAX_LABEL_SIZE = 14
_LABEL_SIZE_STEP = 2
# A box that is narrower or lower than this has the smallest labels.
_ROOMY_WIDTH = 380
_ROOMY_HEIGHT = 190
_CAPTION_SIZE = 14
_CAPTION_GAP = 6
_MIN_HEIGHT = 60
# Sums and scales of larger values could overflow.
_MAX_MAGNITUDE = 1e100
# With more than these, labels on all would hide the shape of the data.
_MAX_LABELLED_CATEGORIES = 24
_MAX_LABELLED_VALUES = 100
_LINES_FOR_A_NOTE = 3.2
_MAX_MARGIN_SHARE = 0.3
_NOTE_MARGIN = 130
_MARGIN_GAP = 6
# A box that is this many times as wide as it is high has its charts side by side.
_ABREAST_ASPECT = 1.7


@dataclass(frozen=True)
class ChartFitter:
    """Lays out the charts of one block."""

    context: LayoutContext
    has_heading: bool
    axis_label: str
    describe: Callable[[FormName, Dataset], str]
    """Gives the alt text of a chart."""

    def shapes(self, name: FormName, data: Dataset, box: Box) -> list[Placed]:
        """Return the chart in this form or in its fallback, with a warning. Raises NoRoom."""
        if any(abs(value) > _MAX_MAGNITUDE for value in (*data.values, *(line.value for line in data.references))):
            raise NoRoom
        return self._in_form_or_fallback(name, data, box, wished=name, is_panel=False)

    def _in_form_or_fallback(
        self, name: FormName, data: Dataset, box: Box, wished: FormName, is_panel: bool
    ) -> list[Placed]:
        form = FORMS[name]
        if len(data.units) > form.most_units:
            return self._panels(name, data, box, wished)
        attempts = []
        if form.suits(data):
            attempts.append(partial(self._in_form, name, data, box, is_panel))
        if fallback := form.fallback:
            attempts.append(partial(self._in_fallback, name, fallback, data, box, wished, is_panel))
        return self.context.first_that_fits(*attempts)

    def _in_fallback(
        self, name: FormName, fallback: FormName, data: Dataset, box: Box, wished: FormName, is_panel: bool
    ) -> list[Placed]:
        shapes = self._in_form_or_fallback(fallback, data, box, wished, is_panel)
        if name == wished:
            self.context.warnings.append(_fallback_warning(FORMS[wished], data, shapes))
        return shapes

    def _panels(self, name: FormName, data: Dataset, box: Box, wished: FormName) -> list[Placed]:
        """Two units never share an axis, so each has a chart of its own."""
        parts = data.by_unit()
        # With the smallest labels, the charts match.
        fitter = replace(self, context=self.context.draft(max_type_size=SMALL_SIZE))

        def in_boxes(boxes: list[Box]) -> list[Placed]:
            shapes = []
            for part, part_box in zip(parts, boxes, strict=True):
                shapes += fitter._in_form_or_fallback(name, part, part_box, wished, is_panel=True)
            return shapes

        divisions = [box.columns(len(parts), 2 * GAP), box.rows(len(parts), GAP / 2)]
        if box.w < _ABREAST_ASPECT * box.h:
            divisions.reverse()
        shapes = fitter.context.first_that_fits(*(partial(in_boxes, boxes) for boxes in divisions))
        self.context.adopt(fitter.context)
        return shapes

    def _in_form(self, name: FormName, data: Dataset, box: Box, is_panel: bool) -> list[Placed]:
        form = FORMS[name]
        data = replace(data, references=tuple(line._replace(unit=form.axis_unit) for line in data.references))
        captions = self._caption(data, box, is_panel)
        if captions:
            box = box.inset(top=captions[0].box.h + _CAPTION_GAP)
        change = change_in(data, form.subject(data), self.context)
        attempts = []
        for layout in form.layouts:
            if form.takes_annotations:
                attempts.append(partial(self._over_footnotes, layout, data, box, change, []))
            remarks = _annotations_in_words(data, change)
            if remarks or not form.takes_annotations:
                bare = replace(data, references=(), notes={})
                attempts.append(partial(self._over_footnotes, layout, bare, box, None, remarks))
        drawn, footnotes = self.context.first_that_fits(*attempts)

        band = highlight_band(self.context, data, drawn.plot) if form.takes_annotations else []
        plot = replace(drawn.plot, form=name, description=self.describe(name, data))
        shapes: list[Placed] = [*band, plot]
        if drawn.shapes:
            texts = [plain(paragraph.text) for paragraph in _paragraphs_of(drawn)]
            title = Phrase("Marks on the chart").on_slide(self.context.language)
            shapes.append(Group("Chart annotations", join_label(title, "; ".join(texts)), tuple(drawn.shapes)))
        if not plot.is_horizontal:
            shapes = self.context.kept_left_to_right(shapes, box)
        return [*captions, *shapes, *footnotes]

    def _caption(self, data: Dataset, box: Box, is_panel: bool) -> list[Shape]:
        """What no heading, label or legend says: the name of a lone series, and a unit."""
        first = data.measures[0]
        if len(data.measures) == 1 and (is_panel or not self.has_heading):
            text = data.name_with_unit(first)
        else:
            text = data.unstated_unit(first) if len(data.units) == 1 else ""
        if not text:
            return []
        size = SMALL_SIZE if self.has_heading else _CAPTION_SIZE
        caption = Paragraph((Run(text, size, self.context.colours.muted, bold=True, verbatim=True),))
        height = self.context.ruler.height([caption], box.w)
        return [self.context.text_shape("Caption", box.start_part(h=height), [caption])]

    def _over_footnotes(
        self, layout: Layout, data: Dataset, box: Box, change: Change | None, remarks: list[str]
    ) -> tuple[Drawn, list[Shape]]:
        context = self.context
        if remarks:
            context.warnings.append(Phrase("The chart has no place for a line, arrow or note: it is written under it."))
        if data.partial:
            meaning = Phrase("Incomplete period").on_slide(context.language)
            remarks = [*remarks, f"{PARTIAL_MARK} {meaning}"]
        lines = [Paragraph((Run(self.axis_label, SMALL_SIZE, context.colours.muted),), align="r")]
        lines += [Paragraph((Run(remark, SMALL_SIZE, context.colours.muted),)) for remark in remarks]
        lines = [line for line in lines if line.text]
        height = context.ruler.height(lines, box.w)
        if box.h - height < _MIN_HEIGHT:
            raise NoRoom
        footnotes = [context.text_shape("Chart footnote", box.end_part(h=height), lines)] if lines else []

        def draw(sketch: Sketch) -> Drawn:
            return annotated(sketch, layout(sketch), change)

        sketches = self._sketches(data, box.inset(bottom=height), change)
        return context.first_that_fits(*(partial(draw, sketch) for sketch in sketches)), footnotes

    def _sketches(self, data: Dataset, box: Box, change: Change | None) -> Iterator[Sketch]:
        larger = self._largest_label_size(box)
        for size, labelled in dict.fromkeys([(larger, True), (SMALL_SIZE, True), (larger, False), (SMALL_SIZE, False)]):
            if labelled and (
                len(data.values) > _MAX_LABELLED_VALUES or len(data.categories) > _MAX_LABELLED_CATEGORIES
            ):
                continue
            sketch = Sketch(self.context, data, box, size, labelled)
            for headroom, margin in _rooms_for_annotations(sketch, change):
                yield replace(sketch, headroom=headroom, margin=margin)

    def _largest_label_size(self, box: Box) -> float:
        if box.w < _ROOMY_WIDTH or box.h < _ROOMY_HEIGHT:
            return SMALL_SIZE
        size = min(_MAX_LABEL_SIZE, self.context.size - _LABEL_SIZE_STEP, self.context.max_type_size)
        return max(SMALL_SIZE, size)


def _rooms_for_annotations(sketch: Sketch, change: Change | None) -> list[tuple[float, float]]:
    """The headroom and the margin to try, from the least to the most."""
    data = sketch.data
    least_headroom = arrow_headroom(sketch, change) if change else 0
    headrooms = [least_headroom]
    margins = [0.0]
    if data.references:
        headrooms.append(least_headroom + sketch.line_height + _MARGIN_GAP)
        # The name of a ceiling stands over it.
        if not sketch.labelled and max(line.value for line in data.references) >= max(data.values, default=0):
            headrooms.reverse()
        margins.append(sketch.widest(reference_text(data, line) for line in data.references) + _MARGIN_GAP)
    if data.notes:
        headrooms.append(least_headroom + _LINES_FOR_A_NOTE * sketch.line_height)
        margins.append(_NOTE_MARGIN)
    if change:
        margins.append(pill_size(sketch, change)[0] + _MARGIN_GAP)
    margins = [min(margin, sketch.box.w * _MAX_MARGIN_SHARE) for margin in margins]
    return [(headroom, margin) for margin in dict.fromkeys(margins) for headroom in headrooms]


def _annotations_in_words(data: Dataset, change: Change | None) -> list[str]:
    """Rich text."""
    remarks = [escape(reference_text(data, reference)) for reference in data.references]
    if change:
        # An arrow is not turned with the text around it.
        sign = " – " if writing_of(data.language).is_right_to_left else " → "
        period = join_nonempty(data.categories[change.first], data.categories[change.last], by=sign)
        remarks.append(escape(join_label(period, change.text)))
    for target, text in data.notes.items():
        place = join_nonempty(data.categories[target.category], target.measure or "", by=", ")
        remarks.append(join_label(escape(place), text))
    return remarks


def _paragraphs_of(drawn: Drawn) -> list[Paragraph]:
    return [paragraph for shape in drawn.shapes if isinstance(shape, Shape) for paragraph in shape.paragraphs]


def _fallback_warning(form: Form, data: Dataset, shapes: list[Placed]) -> Phrase:
    drawn_names = [shape.form for shape in shapes if isinstance(shape, Plot)]
    drawn = next(other.label for name, other in FORMS.items() if name in drawn_names)
    labels = {"wished": form.label, "drawn": drawn}
    if form.suits(data):
        return Phrase("“{drawn}” is used in place of “{wished}”, which has no room for the labels.", **labels)
    return Phrase("“{drawn}” is used in place of “{wished}”, which cannot show these values.", **labels)
