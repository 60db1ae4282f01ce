"""Builds from a table the block that a hint asks for. A builder returns None if the table does not suit it."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.charts.chart_fields import ChartSeries
from pptgraph.blocks.charts.points.drawing import DataPoint
from pptgraph.blocks.charts.scatter import ScatterBlock
from pptgraph.blocks.diagrams.gantt import GanttBlock
from pptgraph.blocks.diagrams.gantt_layout import GanttTask
from pptgraph.blocks.figures.share import ShareBlock
from pptgraph.blocks.figures.shares import Share
from pptgraph.blocks.tables.actions import ActionsBlock
from pptgraph.blocks.tables.actions_layout import Action
from pptgraph.blocks.tables.heat import HeatBlock, HeatRow
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.outline.drafts import Rows
from pptgraph.outline.list_blocks import PERCENTAGE
from pptgraph.outline.rich import split_rich_label
from pptgraph.outline.schedules import DatedTask, schedule
from pptgraph.outline.sketches import sketch_from
from pptgraph.outline.tables import ValueColumn, as_series, chart_caption, parse_value_columns, without_styles
from pptgraph.richtext import plain
from pptgraph.text import is_total, join_nonempty

# The fields that a column may fill, and the headers that name them.
_HEADERS = {
    "owner": re.compile(r"owner|who|lead|team|responsible|负责|责任", re.IGNORECASE),
    "due": re.compile(r"due|when|date|deadline|\bby\b|时间|日期|期限|截止", re.IGNORECASE),
    "value": re.compile(r"value|worth|amount|cost|saving|金额|价值", re.IGNORECASE),
    "text": re.compile(r"detail|description|note|说明|内容|备注", re.IGNORECASE),
    "start": re.compile(r"start|from|begin|开始|起", re.IGNORECASE),
    "end": re.compile(r"\bend|\bto\b|finish|until|结束|完成|止", re.IGNORECASE),
    "milestone": re.compile(r"milestone|里程碑", re.IGNORECASE),
}
_ACTION_FIELDS = ("owner", "due", "value", "text")
_TASK_FIELDS = ("start", "end", "owner", "milestone")
# These headers say no more than a block of actions or a Gantt chart does by itself.
_PLAIN_HEADER = re.compile(
    r"|actions?|tasks?|work|owner|due|details?|description|start|end|from|to|milestone"
    r"|行动|任务|工作|事项|负责人|期限|说明|开始|结束|里程碑",
    re.IGNORECASE,
)
# "Q1", "Week 3", "4月"
_NUMBERED_PERIOD = re.compile(r"(?P<before>\D*)(?P<number>\d{1,4})(?P<after>\D*)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MAX_PERIODS = 24
_TICK = re.compile(r"[xX*#]|[^\w\s-]+")
_SIGNS = ("+", "-", "−")


class TableRequest(NamedTuple):
    """A table, the name that was asked for, and the deck's language."""

    rows: Rows
    name: str
    language: str


def _chart(request: TableRequest) -> Block | None:
    columns = parse_value_columns(request.rows, request.language)
    needed_count = {"combo": 2}.get(request.name, 1)
    if not columns or len(columns) < needed_count or (request.name == "waterfall" and len(columns) > 1):
        return None
    header, *body = without_styles(request.rows)
    is_percent = all(column.unit == "%" for column in columns)
    caption = chart_caption(
        header[0], [as_series(column, is_percent) for column in columns], labels_for(request.language)
    )
    return ChartBlock(
        heading=caption,
        categories=[row[0] for row in body],
        series=[_chart_series(column) for column in columns],
        percent=is_percent,
        totals=_waterfall_totals(body) if request.name == "waterfall" else [],
    )


def _chart_series(column: ValueColumn) -> ChartSeries:
    return ChartSeries(name=column.name, values=column.values, unit=column.unit)


def _waterfall_totals(body: Rows) -> list[str]:
    """Where the rises have a plus sign, any value with no sign is a total. Otherwise the first and last rows are."""
    if any(value.startswith("+") for _, value in body):
        return [name for name, value in body if not value.startswith(_SIGNS) and not re.search(r"[$€£¥]-", value)]
    return [name for index, (name, _) in enumerate(body) if index in (0, len(body) - 1) or is_total(name)]


def _scatter(request: TableRequest) -> Block | None:
    """The columns are x, y and a bubble's size, perhaps after one of names."""
    value_count = 3 if request.name == "bubble" else 2
    rows = request.rows if len(request.rows[0]) > value_count else [["", *row] for row in request.rows]
    columns = parse_value_columns(rows, request.language)
    if not columns or len(columns) != value_count or any(None in column.values for column in columns):
        return None
    header, *body = without_styles(rows)
    points = []
    for row, *values in zip(body, *(column.values for column in columns), strict=True):
        points.append(
            DataPoint.model_validate({"label": row[0], **dict(zip(("x", "y", "size"), values, strict=False))})
        )
    names = [as_series(column, is_percent=False).name for column in columns]
    labels = dict(zip(("x_label", "y_label", "size_label"), names, strict=False))
    return ScatterBlock.model_validate({"heading": header[0], "points": points, **labels})


def _heat(request: TableRequest) -> Block | None:
    columns = parse_value_columns(request.rows, request.language)
    if not columns:
        return None
    header, *body = request.rows
    is_percent = all(column.unit == "%" for column in columns)
    rows = [
        HeatRow(label=row[0], values=[column.values[index] for column in columns]) for index, row in enumerate(body)
    ]
    names = [as_series(column, is_percent).name for column in columns]
    return HeatBlock(heading=header[0], columns=names, rows=rows, percent=is_percent)


def _shares(request: TableRequest) -> Block | None:
    header, *body = request.rows
    percentages = [match for row in body if (match := PERCENTAGE.fullmatch(plain(row[-1])))]
    if len(header) != 2 or len(percentages) != len(body):
        return None
    items = [
        Share(heading=row[0], percent=float(match["number"])) for row, match in zip(body, percentages, strict=True)
    ]
    return ShareBlock(heading=join_nonempty(*header, by=" · "), items=items)


def _actions(request: TableRequest) -> Block | None:
    records = _records(request.rows, _ACTION_FIELDS)
    if records is None:
        return None
    actions = []
    for record in records:
        heading, text = split_rich_label(record["heading"])
        if heading and "text" not in record:
            record |= {"heading": heading, "text": text}
        actions.append(Action(**record))
    header_by_field = dict(zip(records[0], request.rows[0], strict=False)) if records else {}
    return ActionsBlock(items=actions, value_header=header_by_field.get("value", ""))


def lost_header_warnings(rows: Rows, block: Block) -> list[Phrase]:
    """A warning for each header of the table that its block replaces with a word of its own."""
    if isinstance(block, ActionsBlock):
        kept = [block.value_header]
    elif isinstance(block, GanttBlock):
        kept = block.periods
    else:
        return []
    return [
        Phrase(
            "the header “{header}” is not shown, since {kind} names its own columns. To keep it, use the kind table.",
            header=plain(header),
            kind=block.kind,
        )
        for header in rows[0]
        if header not in kept and not _PLAIN_HEADER.fullmatch(plain(header))
    ]


def _gantt(request: TableRequest) -> Block | None:
    records = _records(request.rows, _TASK_FIELDS)
    if not records or not {"start", "end"} <= records[0].keys():
        return _gantt_from_ticks(request.rows)
    spans = [(plain(record.pop("start")), plain(record.pop("end"))) for record in records]
    tasks = [GanttTask.model_validate({**record, "start": 0, "end": 0}) for record in records]
    with suppress(ValueError, OverflowError):
        days = [[datetime.strptime(day.replace("/", "-"), "%Y-%m-%d") for day in span] for span in spans]
        dated = [
            DatedTask(task, start, end + timedelta(days=1)) for task, (start, end) in zip(tasks, days, strict=True)
        ]
        return schedule(dated, request.language)
    periods = _periods_covering([label for span in spans for label in span])
    if not periods or any(periods.index(start) > periods.index(end) for start, end in spans):
        return None
    items = [
        task.copy_with(start=periods.index(start), end=periods.index(end) + 1)
        for task, (start, end) in zip(tasks, spans, strict=True)
    ]
    return GanttBlock(periods=periods, items=items)


def _periods_covering(labels: list[str]) -> list[str]:
    """All the periods from the earliest of these to the latest, if they are months or are numbered alike."""
    numbered = [match for label in labels if (match := _NUMBERED_PERIOD.fullmatch(label))]
    forms = {(match["before"], match["after"]) for match in numbered}
    if len(numbered) == len(labels) and len(forms) == 1:
        before, after = forms.pop()
        numbers = [int(match["number"]) for match in numbered]
        periods = [f"{before}{number}{after}" for number in range(min(numbers), max(numbers) + 1)]
    elif all(label[:3].lower() in _MONTHS for label in labels):
        typed = {_MONTHS.index(label[:3].lower()): label for label in labels}
        periods = [typed.get(month, _MONTHS[month].title()) for month in range(min(typed), max(typed) + 1)]
    else:
        return []
    return periods if len(periods) <= _MAX_PERIODS and set(labels) <= set(periods) else []


def _gantt_from_ticks(rows: Rows) -> Block | None:
    """The headers are the periods, and each task has a mark in one run of them."""
    header, *body = rows
    tasks = []
    for name, *cells in body:
        marked = [index for index, cell in enumerate(cells) if cell]
        is_one_run = bool(marked) and len(marked) == marked[-1] - marked[0] + 1
        if not is_one_run or not all(_TICK.fullmatch(cells[index]) for index in marked):
            return None
        tasks.append(GanttTask(heading=name, start=marked[0], end=marked[-1] + 1))
    return GanttBlock(periods=header[1:], items=tasks)


def _records(rows: Rows, fields: tuple[str, ...]) -> list[dict[str, str]] | None:
    """Each row by the fields that the headers name, with the first column as `heading`. None if a header names none."""
    header, *body = rows
    names = ["heading"]
    for text in header[1:]:
        name = next((name for name in fields if name not in names and _HEADERS[name].search(text)), None)
        if name is None:
            return None
        names.append(name)
    return [dict(zip(names, row, strict=True)) for row in body]


# By the kind of block that each builds.
TABLE_BUILDERS: dict[str, Callable[[TableRequest], Block | None]] = {
    "chart": _chart,
    "scatter": _scatter,
    "heat": _heat,
    "share": _shares,
    "actions": _actions,
    "gantt": _gantt,
    "sketch": lambda request: sketch_from(request.rows),
}
