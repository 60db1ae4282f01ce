"""What a chart shows, made regular: plain texts, one value for each category, and indexes in place of names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pptgraph.blocks.charts.periods import as_written, is_period
from pptgraph.layout.notation import Notation, affixes_of, notation_for
from pptgraph.text import join_nonempty

PERCENT = "%"
PARTIAL_MARK = "*"
_YUAN = "元"
_PERCENT_ENDINGS = ("(%)", "（%）", ", %", " %")
Arrow = Literal["none", "difference", "growth"]
Better = Literal["neither", "higher", "lower"]


class Measure(NamedTuple):
    """One series."""

    name: str
    values: tuple[float | None, ...]
    unit: str = ""

    @property
    def known(self) -> dict[int, float]:
        """The values that are not missing, by the index of their category."""
        return {index: value for index, value in enumerate(self.values) if value is not None}


class Reference(NamedTuple):
    label: str
    value: float
    unit: str = ""
    """Its own, if that is not the unit of the measures."""


class NoteTarget(NamedTuple):
    """The value that a note is about."""

    category: int
    measure: str | None = None
    """None leaves the choice to the chart's form."""


@dataclass(frozen=True)
class Dataset:
    categories: tuple[str, ...]
    measures: tuple[Measure, ...]
    stated: str = ""
    """What the heading and the unit over the chart say, which the chart need not repeat."""
    compact: bool = False
    language: str = "en"
    """The language in whose way its numbers are written."""
    highlighted_category: int | None = None
    highlighted_measure: str | None = None
    totals: frozenset[int] = frozenset()
    partial: frozenset[int] = frozenset()
    references: tuple[Reference, ...] = ()
    notes: Mapping[NoteTarget, str] = field(default_factory=dict)
    """Rich text."""
    arrow: Arrow = "none"
    better: Better = "neither"
    smooth: bool = False

    @property
    def values(self) -> list[float]:
        """The known values of all measures."""
        return [value for measure in self.measures for value in measure.known.values()]

    @property
    def units(self) -> list[str]:
        return list(dict.fromkeys(measure.unit for measure in self.measures))

    @property
    def axis_names(self) -> tuple[str, ...]:
        """The categories, with a mark on those that are partial."""
        return tuple(
            name + PARTIAL_MARK if index in self.partial and not name.endswith(PARTIAL_MARK) else name
            for index, name in enumerate(as_written(self.categories, self.language))
        )

    @property
    def is_sequence(self) -> bool:
        """Whether the categories are dates or numbers, so that a reader can tell one that is not named."""
        return all(is_period(name) or not any(map(str.isalpha, name)) for name in self.categories)

    @property
    def highlighted_index(self) -> int | None:
        """The index of the highlighted measure."""
        names = [measure.name for measure in self.measures]
        return names.index(self.highlighted_measure) if self.highlighted_measure in names else None

    def notation(self, values: Iterable[float] | None = None) -> Notation:
        """The notation for these values, or else for all. The measures must share one unit."""
        unit = self.measures[0].unit
        prefix, _ = affixes_of(unit)
        if not prefix and unit != PERCENT and unit in self.stated:
            unit = ""
        values = self.values if values is None else values
        return notation_for(values, unit, compact=self.compact, language=self.language)

    def unstated_unit(self, measure: Measure) -> str:
        """The measure's unit, if neither its labels, nor its name, nor the heading give it."""
        is_given = any(affixes_of(measure.unit)) or measure.unit in f"{self.stated} {measure.name}"
        return "" if is_given else measure.unit

    def name_with_unit(self, measure: Measure) -> str:
        unit = self.unstated_unit(measure)
        return join_nonempty(measure.name, f"({unit})" if unit and measure.name else unit)

    def is_loss(self, measure: Measure, value: float) -> bool:
        """A negative amount or rate is bad news unless lower is better. A temperature or the like need not be."""
        currency, _ = affixes_of(measure.unit)
        is_a_result = bool(currency) or measure.unit in ("", PERCENT) or measure.unit.endswith(_YUAN)
        return value < 0 and (self.better == "higher" or (self.better == "neither" and is_a_result))

    def is_good(self, change: float) -> bool:
        return (change < 0) if self.better == "lower" else (change > 0)

    def divided(self, groups: list[tuple[Measure, ...]]) -> list["Dataset"]:
        """A dataset for each group of its measures.

        A reference goes to the group whose values are nearest to it, and a note to that of its measure. Other notes
        and the arrow go to the first.
        """

        def nearest_group(reference: Reference) -> int:
            distances = [
                (abs(value - reference.value), number)
                for number, group in enumerate(groups)
                for measure in group
                for value in measure.known.values()
            ]
            return min(distances, default=(0, 0))[1]

        group_of = {measure.name: number for number, group in enumerate(groups) for measure in group}
        parts = []
        for number, group in enumerate(groups):
            references = tuple(reference for reference in self.references if nearest_group(reference) == number)
            notes = {at: text for at, text in self.notes.items() if group_of.get(at.measure or "", 0) == number}
            part = replace(self, measures=group, references=references, notes=notes)
            parts.append(replace(part, arrow="none") if number else part)
        return parts

    def by_unit(self) -> list["Dataset"]:
        groups = [tuple(measure for measure in self.measures if measure.unit == unit) for unit in self.units]
        return self.divided(groups)


def name_and_value(name: str, value: str, by: str = " ") -> str:
    """Such as "Margin 16.9%": a percent sign that ends the name is not said twice."""
    if value.endswith(PERCENT):
        for ending in _PERCENT_ENDINGS:
            name = name.removesuffix(ending).rstrip()
    return join_nonempty(name, value, by=by)
