"""Which new table and columns stand for those that the stored queries read."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pptgraph.evidence.queries.calendar import DATE_GRAINS
from pptgraph.evidence.queries.table import Table
from pptgraph.evidence.refreshing.pairing import clear_best, likeness
from pptgraph.evidence.refreshing.questions import Answers, Question, Unsettled, listed
from pptgraph.evidence.sheet import Cell, Column
from pptgraph.i18n import Phrase

_TIME_KINDS = ("date", "period")
# Fewer numbers than this could be in both columns by chance.
_MIN_TELLING_NUMBERS = 3


class TablePair(NamedTuple):
    old: Table
    new: Table
    renamed: dict[str, str]
    """The new name of each column that has one."""

    @property
    def new_names(self) -> dict[str, str]:
        """The same, with the longer periods that are made from a column."""
        made = {
            f"{old} {grain.name}": f"{new} {grain.name}" for old, new in self.renamed.items() for grain in DATE_GRAINS
        }
        return self.renamed | {field.name: made[field.name] for field in self.old.fields if field.name in made}


def pair_tables(
    old: Sequence[Table],
    new: Sequence[Table],
    files: Mapping[str, str],
    needed: Mapping[str, set[str]],
    answers: Answers,
) -> list[TablePair]:
    """Each old table that goes on, with its successor. `files` has the new version of each replaced file.

    `needed` has, by each table's name, the names in the queries that the slides rest on, in lower case. Only about
    those is the user asked, by raising Unsettled.
    """
    pairs = []
    questions: list[Question] = []
    for table in old:
        candidates = [other for other in new if other.version == files.get(table.version, table.version)]
        siblings = [other.sheet.name for other in old if other.version == table.version and other is not table]
        question = _table_question(table, candidates)
        if question.key in answers:
            successor = next((other for other in candidates if other.name == answers[question.key]), None)
        elif (successor := _plain_table(table, candidates, siblings)) is None and table.name in needed:
            questions.append(question)
        if successor:
            renamed, open_questions = _renamed_columns(table, successor, needed.get(table.name, set()), answers)
            pairs.append(TablePair(table, successor, renamed))
            questions += open_questions
    if questions:
        raise Unsettled(questions)
    return pairs


def _plain_table(table: Table, candidates: Sequence[Table], siblings: Collection[str]) -> Table | None:
    for other in candidates:
        if other.sheet.name == table.sheet.name:
            return other
    free = {other.name: other for other in candidates if other.sheet.name not in siblings}
    if len(free) == 1 and not siblings:
        return next(iter(free.values()))
    best = clear_best({name: likeness(_column_names(table), _column_names(other)) for name, other in free.items()})
    return free[best] if best else None


def _column_names(table: Table) -> list[str]:
    return [column.name.lower() for column in table.sheet.columns]


def _renamed_columns(
    old: Table, new: Table, needed: set[str], answers: Answers
) -> tuple[dict[str, str], list[Question]]:
    gone = [column for column in old.sheet.columns if column.name.lower() not in _column_names(new)]
    come = [column for column in new.sheet.columns if column.name.lower() not in _column_names(old)]
    renamed: dict[str, str] = {}
    for column in gone:
        free = [other for other in come if _are_of_a_kind(column, other) and other.name not in renamed.values()]
        if name := clear_best({other.name: _sameness(old, column, new, other) for other in free}):
            renamed[column.name] = name

    questions = []
    for column in gone:
        names = {column.name.lower(), *(f"{column.name.lower()} {grain.name}" for grain in DATE_GRAINS)}
        if column.name in renamed or needed.isdisjoint(names):
            continue
        others = [other for other in new.sheet.columns if _are_of_a_kind(column, other)]
        likely = [other.name for other in others if other in come and other.name not in renamed.values()]
        question = _column_question(old, new, column.name, likely, [other.name for other in others])
        if question.key not in answers:
            questions.append(question)
        elif answers[question.key]:
            renamed[column.name] = answers[question.key]
    return renamed, questions


def _are_of_a_kind(column: Column, other: Column) -> bool:
    return column.kind == other.kind or (column.kind in _TIME_KINDS and other.kind in _TIME_KINDS)


def _sameness(old: Table, column: Column, new: Table, other: Column) -> float:
    """A name that is only spelled differently, the same cells, or the place of the table's only dates."""
    if _letters_of(column.name) == _letters_of(other.name):
        return 2
    if column.kind in _TIME_KINDS:
        counts = [sum(one.kind in _TIME_KINDS for one in table.sheet.columns) for table in (old, new)]
        if counts == [1, 1]:
            return 1
    cells, other_cells = _cells_of(old, column), _cells_of(new, other)
    if column.kind == "number" and min(len(cells), len(other_cells)) < _MIN_TELLING_NUMBERS:
        return 0
    return likeness(cells, other_cells)


def _letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _cells_of(table: Table, column: Column) -> set[Cell]:
    """Its cells. A number is taken with its row's labels, since small numbers recur in unrelated columns."""
    index = table.sheet.columns.index(column)
    if column.kind != "number":
        return {row[index] for row in table.sheet.rows} - {None}
    labels = [place for place, other in enumerate(table.sheet.columns) if other.kind != "number"]
    return {repr((sorted(str(row[place]) for place in labels), row[index])) for row in table.sheet.rows if row[index]}


def _table_question(table: Table, candidates: Sequence[Table]) -> Question:
    options = [other.name for other in candidates]
    wording = Phrase(
        'Which new table stands for "{table}" of {file}: {options}? Say "none" to go on without it.',
        table=table.name,
        file=table.file,
        options=listed(options),
    )
    return Question(f"table {table.name}", wording, options)


def _column_question(old: Table, new: Table, name: str, likely: list[str], possible: list[str]) -> Question:
    missing = Phrase('{file} has no column "{column}", which the deck uses.', file=new.file, column=name)
    if likely:
        wording = Phrase(
            '{missing} Is it now {options}? Name the column, or say "none" to go on without it.',
            missing=missing,
            options=listed(likely),
        )
    else:
        wording = Phrase('{missing} Send a file that has it, or say "none" to go on without it.', missing=missing)
    return Question(f"column {old.name} {name}", wording, list(dict.fromkeys([*likely, *possible])))
