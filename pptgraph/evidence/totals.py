"""The rows of a table that only sum up others, and so must not be counted again."""

import math
import re
from collections.abc import Iterator

from pptgraph.deck.text import is_total
from pptgraph.evidence.cells import Row, is_missing, number_in

_SAMPLE = 30
_SUBTOTAL = re.compile(r"(?i).+ (?:sub-?)?total|(?:sub-?)?total .+|.+(?:[合总小]计|汇总)|[合总小]计.+")
# Each names a total only among rows that are not of its own sort.
_WHOLES = (
    re.compile(r"(?i).*(?:\bq[1-4]\b|quarter|季度).*"),
    re.compile(r"(?i).*(?:\bh[12]\b|half|半年).*"),
    re.compile(r"(?i)(?:fy ?)?(?:19|20)\d\d年?|fy ?\d*|ytd|(?:full )?year|annual|.*全年|本?年度?|.*累计"),
    re.compile(
        r"(?i)all(?: .+)?|overall|combined|company|group|world(?:wide)?|global|全[部国球省市]|总[体数额和]|整体"
    ),
)
_MEAN = re.compile(r"(?i)(?:average|avg\.?|mean|平均[值数]?|均值)[:：]?")
_OTHER_STATISTIC = re.compile(r"(?i)(?:median|max(?:imum)?|min(?:imum)?|count|中位数|最[大小高低]值?)[:：]?")


def adds_up(row: Row, others: list[Row], to_the_mean: bool = False) -> list[bool]:
    """For each of the row's numbers, whether it is the sum of those in its column."""
    found = []
    for n, cell in enumerate(row):
        if (own := number_in(cell)) and own.unit != "%" and len(others) > 1:
            parts = list(filter(None, (number_in(other[n]) for other in others if n < len(other))))
            share, slack = (1 / max(1, len(parts)), 0.02) if to_the_mean else (1, 1e-4)
            sums = [(own.point, sum(p.point or 0 for p in parts)), (own.comma, sum(p.comma or 0 for p in parts))]
            found.append(any(stated and math.isclose(stated, total * share, rel_tol=slack) for stated, total in sums))
    return found


def _words(row: Row) -> list[str]:
    return [cell for cell in row[:4] if isinstance(cell, str) and not number_in(cell)]


def _names_a_whole(row: Row, parts: list[Row]) -> bool:
    name = "".join(_words(row)[:1])
    sort = next((own for own in _WHOLES if own.fullmatch(name)), None)
    # The nearest rows decide, so that the cost does not grow with the table.
    if not sort or any(sort.fullmatch(word) for own in parts[-_SAMPLE:] for word in _words(own)[:1]):
        return False
    return len(parts) <= 400 and 2 * sum(matches := adds_up(row, parts)) > len(matches)


def without_totals(body: list[Row]) -> Iterator[Row]:
    """A row called Total amid others, with all its labels and no matching sum, is data: there is such a company."""
    sample = body[:_SAMPLE]
    labels = [
        n
        for n in range(len(body[0]))
        if sum(bool(row[n] and not number_in(row[n])) for row in sample) > len(sample) / 2
    ]
    kept, group = list[Row](), list[Row]()
    for index, row in enumerate(body):
        words, last = _words(row), index == len(body) - 1
        bare, ends = any(is_missing(row[n]) for n in labels), index >= len(body) - 6
        if any(map(is_total, words)):
            total = last or bare or any(any(adds_up(row, own)) for own in (group, kept, body[index + 1 :]))
        elif (
            ends
            and kept
            and not group
            and any(_MEAN.fullmatch(own) or _OTHER_STATISTIC.fullmatch(own) for own in words)
        ):
            total = True
        elif ends and any(map(_MEAN.fullmatch, words)):
            total = any(adds_up(row, kept, to_the_mean=True))
        elif (unnamed := last and bool(labels) and all(is_missing(row[n]) for n in labels)) or any(
            map(_SUBTOTAL.fullmatch, words)
        ):
            total = any(adds_up(row, group)) or (last and any(adds_up(row, kept))) or (bare and not unnamed)
        else:
            total = _names_a_whole(row, group) or (len(kept) > len(group) and _names_a_whole(row, kept))
        if total:
            group = []
        else:
            kept.append(row)
            group.append(row)
            yield row
