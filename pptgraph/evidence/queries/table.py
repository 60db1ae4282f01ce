"""One of the user's tables as a query sees it: with a name, and with columns for its years, quarters and months."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Literal, NamedTuple

from pptgraph.evidence.amounts import amount_in_full, usual_unit
from pptgraph.evidence.queries.calendar import DATE_GRAINS, Timeline, timeline_of_dates, timeline_of_periods
from pptgraph.evidence.sheet import Cell, Column, Sheet
from pptgraph.text import join_nonempty, truncate

_MAX_LISTED_LABELS = 24
_MAX_LABEL_LENGTH = 40
_MAX_NAME_LENGTH = 40
_ADDING = {"always": "", "within_a_period": "never sum it over periods", "never": "never sum it"}


class Field(NamedTuple):
    """A column of the table in the database."""

    name: str
    kind: Literal["text", "number", "date", "period"]
    values: Sequence[Cell]
    unit: str = ""
    sums: str = "always"
    timeline: Timeline | None = None
    """For a period column, its labels in order."""
    is_finest_period: bool = False
    """Rows that agree in it belong to one period, within which a headcount can be summed."""
    column: str = ""
    """The sheet's column that it is, or is derived from."""

    def describe(self) -> str:
        """One line for the model, such as `"Region" (text): North, South`."""
        traits = join_nonempty(self.kind, self.unit, _ADDING[self.sums] if self.kind == "number" else "", by=", ")
        return f"{quoted_name(self.name)} ({traits}): {self._describe_values()}"

    def _describe_values(self) -> str:
        distinct = [value for value in dict.fromkeys(self.values) if value is not None]
        if self.timeline and self.kind == "period":
            distinct = list(self.timeline.labels)
        if not distinct:
            return "empty"
        if self.kind == "number":
            numbers = [value for value in distinct if isinstance(value, float)]
            text = f"{amount_in_full(min(numbers), '')} to {amount_in_full(max(numbers), '')}"
        elif self.kind == "date":
            text = f"{min(map(str, distinct))} to {max(map(str, distinct))}"
        else:
            labels = [repr(truncate(str(value), _MAX_LABEL_LENGTH)) for value in distinct[:_MAX_LISTED_LABELS]]
            text = ", ".join(labels) + (f" … ({len(distinct):,} in all)" if len(distinct) > len(labels) else "")
        return f"{text}; some are NULL" if None in self.values else text


class Span(NamedTuple):
    """The periods in a column. They need not be those that the figures are for: it may hold the ends of contracts."""

    column: str
    first: str
    last: str
    period_count: int


@dataclass(frozen=True)
class Table:
    name: str
    """What a query calls it."""
    file: str
    version: str
    """The key of its stored document, which changes with the file's content."""
    sheet: Sheet

    @cached_property
    def fields(self) -> list[Field]:
        """The sheet's columns, each date or period followed by the longer periods that it lies in."""
        fields: dict[str, Field] = {}
        own_names = {column.name.lower() for column in self.sheet.columns}
        for index, column in enumerate(self.sheet.columns):
            own, *added = _fields_for(column, [row[index] for row in self.sheet.rows])
            for field in (own, *(field for field in added if field.name.lower() not in own_names)):
                name = _unused_name(field.name, fields)
                fields[name.lower()] = field._replace(name=name, column=column.name)
        # Beside a date, a column of months may not tell one year's from another's.
        counts = {field.name: len(field.timeline.labels) for field in fields.values() if field.timeline}
        most = max(counts.values(), default=0)
        return [
            field._replace(is_finest_period=False) if counts.get(field.name, most) < most else field
            for field in fields.values()
        ]

    @property
    def timelines(self) -> list[Timeline]:
        return [field.timeline for field in self.fields if field.timeline]

    @property
    def span(self) -> Span | None:
        """The range of its shortest periods."""
        for field in self.fields:
            if field.is_finest_period and field.timeline and field.timeline.labels:
                labels = field.timeline.labels
                return Span(field.column, labels[0], labels[-1], len(labels))
        return None

    @cached_property
    def description(self) -> list[str]:
        """The lines that tell the model what the table holds."""
        origin = join_nonempty(self.file, self.sheet.name, by=", ")
        lines = [f"Table: {quoted_name(self.name)} ({origin}; {len(self.sheet.rows):,} rows)"]
        partial = {label: extent for timeline in self.timelines for label, extent in timeline.partial.items()}
        lines += [f"Partial period: {label} has {extent}" for label, extent in partial.items()]
        lines += [f"Column: {field.describe()}" for field in self.fields]
        return lines + [f"Note: {note}" for note in self.sheet.notes]


def named_tables(sheets: Iterable[tuple[str, str, Sheet]]) -> list[Table]:
    """The tables for these sheets, each given with its file's name and version, under names that differ."""
    tables: dict[str, Table] = {}
    for file, version, sheet in sheets:
        name = _unused_name((sheet.name or PurePath(file).stem)[:_MAX_NAME_LENGTH], tables)
        tables[name.lower()] = Table(name, file, version, sheet)
    return list(tables.values())


def quoted_name(name: str) -> str:
    """The name of a table or a column as SQL takes it, whatever characters it has."""
    return '"' + name.replace('"', '""') + '"'


def quoted_text(text: str) -> str:
    """A text as SQL takes it."""
    return "'" + text.replace("'", "''") + "'"


def _unused_name(name: str, taken_in_lower_case: Iterable[str]) -> str:
    taken = set(taken_in_lower_case)
    candidates = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate.lower() not in taken)


def _fields_for(column: Column, cells: list[Cell]) -> list[Field]:
    if column.kind == "number":
        if column.scale != 1:
            cells = [cell * column.scale if isinstance(cell, float) else None for cell in cells]
        sums = "never" if column.unit == "%" and column.sums != "always" else column.sums
        return [Field(column.name, "number", cells, usual_unit(column.unit), sums)]
    if column.kind == "date":
        return _date_fields(column, cells)
    if column.kind == "period":
        return _period_fields(column, cells)
    return [Field(column.name, "text", cells)]


def _date_fields(column: Column, cells: list[Cell]) -> list[Field]:
    dates = sorted({str(cell) for cell in cells if cell})
    fields = [Field(column.name, "date", cells, is_finest_period=True)]
    for grain in DATE_GRAINS:
        label_by_date: dict[Cell, str] = {date: grain.label_of(date) for date in dates}
        fields.append(
            Field(
                f"{column.name} {grain.name}",
                "period",
                list(map(label_by_date.get, cells)),
                timeline=timeline_of_dates(dates, grain),
                is_finest_period=grain.months == 1,
            )
        )
    return fields


def _period_fields(column: Column, cells: list[Cell]) -> list[Field]:
    own_timeline = Timeline([period.label for period in column.periods], partial={})
    fields = [Field(column.name, "period", cells, timeline=own_timeline, is_finest_period=True)]
    years = timeline_of_periods(column.periods)
    if years is not None:
        year_by_label: dict[Cell, str | None] = {period.label: period.year or None for period in column.periods}
        fields.append(Field(f"{column.name} year", "period", list(map(year_by_label.get, cells)), timeline=years))
    return fields
