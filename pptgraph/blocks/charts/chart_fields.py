"""The fields of a chart block, and the dataset that they give."""

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.dataset import PERCENT, Arrow, Better, Dataset, Measure, NoteTarget, Reference
from pptgraph.blocks.charts.forms.table import FORMS, FormName
from pptgraph.blocks.charts.periods import is_period, later_of
from pptgraph.detection import language_of
from pptgraph.i18n import Phrase
from pptgraph.layout.notation import affixes_of, notation_for
from pptgraph.layout.placed import Run
from pptgraph.layout.runs import styled_runs
from pptgraph.models import FrozenModel
from pptgraph.roles import Key, Mention, Role
from pptgraph.text import Line, first_mentioned, has_cjk, join_nonempty, script_as_text
from pptgraph.themes.colour import INK

_NUMBER = re.compile(r"\d[\d.,]*")
_SIGNS_BY_CODE = {"USD": "$", "EUR": "€", "GBP": "£"}


class ChartSeries(FrozenModel):
    name: Line = Field("", description="what is measured")
    values: list[FiniteFloat | None] = Field(description="one plain number for each category, all in one unit")
    unit: Key = Field("", description="such as $, $M, €, %, 万元 or kg; or ''")

    def value_at(self, index: int) -> float | None:
        """None also where the series has too few values."""
        return self.values[index] if index < len(self.values) else None


class ReferenceLine(FrozenModel):
    label: Line = Field("", description="its name, with no figure: code adds the value")
    value: FiniteFloat


class PointNote(FrozenModel):
    category: Mention
    series: Mention = Field("", description="the exact series that it is about, if there are several; or ''")
    text: Line = Field(description="at most 7 words")


class ChartFields(Block):
    """What a chart block holds."""

    kind: Literal["chart"] = "chart"
    chart: FormName = "column"
    categories: list[Line] = Field(min_length=1, description="short labels")
    series: list[ChartSeries] = Field(min_length=1, description="1 to 3 series")
    percent: bool = Field(False, description="true if the values are percentages")
    compact: Annotated[bool, Role.BY_CODE] = False
    highlight: Mention = Field("", description="the exact category or series that the title is about, or ''")
    totals: Annotated[list[Line], Role.MENTION] = Field(
        [], description="for a waterfall: the categories that are totals. The others are changes, a cost negative"
    )
    partial: Annotated[list[Line], Role.MENTION] = Field(
        [], description="the categories that are incomplete periods; usually empty"
    )
    references: list[ReferenceLine] = Field([], max_length=2, description="a target or an average; usually empty")
    arrow: Arrow = Field(
        "none", description="from the first category to the last; code calculates the change, or the growth a year"
    )
    notes_at_points: list[PointNote] = Field([], max_length=2, description="usually empty")
    better: Better = Field(
        "neither", description="which way is good news, for gains and losses, an arrow or a line over columns"
    )
    axis_label: Line = Field("", description="what the categories count if they are bare numbers, as 'years'; or ''")
    smooth: bool = Field(False, description="true only for a line that is the curve of a formula")

    def dataset(self, slide_title: str = "", language: str = "en") -> Dataset:
        """What is drawn. With no highlight of its own, it picks out what the title names."""
        data = self._given_dataset()
        is_chinese_slide = language == "en" and language_of(slide_title).startswith("zh")
        data = replace(data, language=language_of(slide_title) if is_chinese_slide else language)
        if data.highlighted_category is not None:
            return data
        if len(data.measures) > 1:
            if data.highlighted_measure is not None:
                return data
            named = [measure.name for measure in data.measures if first_mentioned([measure.name], slide_title) == 0]
            return replace(data, highlighted_measure=named[0] if len(named) == 1 else None)
        category = _category_in_title(data.categories, slide_title)
        if category is None and len(data.categories) == 2 and all(map(is_period, data.categories)):
            category = later_of(*data.categories)
        return replace(data, highlighted_category=category)

    def unusable_parts(self) -> list[Phrase]:
        """A warning for each value that has no category, and each name that points at nothing."""
        warnings = [
            Phrase("The chart's series “{name}” has more values than categories: the rest are not drawn.", name=name)
            for name in (as_label(series.name) for series in self.series if len(series.values) > len(self.categories))
        ]
        names = [*self.totals, *self.partial, *(note.category for note in self.notes_at_points)]
        if self.highlight and _index_of(self.highlight, [series.name for series in self.series]) is None:
            names.append(self.highlight)
        return warnings + [
            Phrase("The chart has no category “{name}”, so what refers to it is not drawn.", name=as_label(name))
            for name in dict.fromkeys(names)
            if _index_of(name, self.categories) is None
        ]

    def unit_of(self, series: ChartSeries) -> str:
        """Of columns with a line, `percent` is said of the line."""
        is_rate = FORMS[self.chart].most_units == 1 or series is self.series[-1]
        stated = _SIGNS_BY_CODE.get(self.unit, self.unit)
        currency, _ = affixes_of(stated)
        stated_currency = currency if currency == stated and len(self.series) == 1 else ""
        return series.unit or (PERCENT if self.percent and is_rate else stated_currency)

    def _given_dataset(self) -> Dataset:
        categories = self.categories
        indexes = range(len(categories))
        measures = tuple(
            Measure(as_label(series.name), tuple(map(series.value_at, indexes)), self.unit_of(series))
            for series in self.series
        )

        def indexes_of(names: list[str]) -> frozenset[int]:
            return frozenset(index for name in names if (index := _index_of(name, categories)) is not None)

        notes: dict[NoteTarget, str] = {}
        for note in self.notes_at_points:
            if note.text and (index := _index_of(note.category, categories)) is not None:
                target = NoteTarget(index, _measure_meant_by(note, index, measures))
                notes[target] = join_nonempty(notes.get(target, ""), note.text, by="; ")
        highlighted_series = _index_of(self.highlight, [series.name for series in self.series])
        return Dataset(
            categories=tuple(map(as_label, categories)),
            measures=measures,
            stated=as_label(join_nonempty(self.heading, self.unit)),
            compact=self.compact,
            highlighted_category=_index_of(self.highlight, categories),
            highlighted_measure=None if highlighted_series is None else measures[highlighted_series].name,
            totals=indexes_of(self.totals),
            partial=indexes_of(self.partial),
            references=tuple(Reference(as_label(line.label), line.value) for line in self.references),
            notes=notes,
            arrow=self.arrow,
            better=self.better,
            smooth=self.smooth,
        )


def as_label(rich_text: str) -> str:
    """The text as a cell of the workbook can hold it: with no styles, but CO₂ is still CO₂."""
    runs = styled_runs([Run(rich_text, 0, INK)])
    return "".join(script_as_text(run.text, raised=run.script > 0) if run.script else run.text for run in runs)


def _index_of(name: str, names: list[str]) -> int | None:
    """The exact name if there is one, or else one that differs only in case or style."""
    if not name:
        return None
    if name in names:
        return names.index(name)
    wanted = as_label(name).casefold()
    return next((index for index, other in enumerate(names) if as_label(other).casefold() == wanted), None)


def _measure_meant_by(note: PointNote, category: int, measures: tuple[Measure, ...]) -> str | None:
    """That which it names as its series; or else the only one whose value it states, or whose name it has."""
    if len(measures) == 1:
        return None
    names = [measure.name for measure in measures]
    if (index := _index_of(note.series, names)) is not None:
        return names[index]
    text = as_label(note.text)
    by_value = [measure.name for measure in measures if _states(text, measure.values[category])]
    by_name = [name for name in names if first_mentioned([name], text) == 0]
    return next((meant[0] for meant in (by_value, by_name) if len(meant) == 1), None)


def _states(text: str, value: float | None) -> bool:
    """Whether the text has the value's digits, in full or as a label would round them."""
    if value is None:
        return False
    size = abs(value)
    languages = {"en", language_of(text), "zh" if has_cjk(text) else "en"}
    notations = [
        notation_for([size], compact=compact, language=code) for code in languages for compact in (True, False)
    ]
    numbers = {number.rstrip(".,") for number in _NUMBER.findall(text)}
    return any(numbers.intersection(_NUMBER.findall(notation.label(size))) for notation in notations)


def _category_in_title(categories: tuple[str, ...], title: str) -> int | None:
    """A title that names several dates, as "from 2022 to 2026" does, is about the last."""
    dates = [index for index, name in enumerate(categories) if is_period(name) and first_mentioned([name], title) == 0]
    return dates[-1] if dates else first_mentioned(list(categories), title)
