"""What code can tell of a series' meaning: who leads, who is below zero, which way it last went, what is new."""

from collections.abc import Iterator
from typing import NamedTuple

from pptgraph.evidence.refreshing.grids import Line
from pptgraph.evidence.refreshing.questions import listed
from pptgraph.evidence.refreshing.selecting import result_of
from pptgraph.i18n import Phrase
from pptgraph.text import join_nonempty


class Shift(NamedTuple):
    wording: Phrase
    is_a_turn: bool
    """A slide about the series is unlikely to hold after it."""


def shifts_between(old: Line, new: Line) -> Iterator[Shift]:
    before, after = _known(old), _known(new)
    if not before or not after:
        return
    query = result_of(new).query
    series = f"{new.name} ({query.title})" if query and query.title else new.name
    for category in [category for category in after if category in before]:
        name = join_nonempty(series, category, by=", ")
        if before[category] >= 0 > after[category]:
            yield Shift(Phrase("{name} is now below zero.", name=name), True)
        elif before[category] < 0 <= after[category]:
            yield Shift(Phrase("{name} is no longer below zero.", name=name), True)
    are_periods = result_of(old).is_in_own_order and result_of(new).is_in_own_order
    if are_periods:
        yield from _of_direction(series, _whole(old), _whole(new))
    if min(len(before), len(after)) > 1:
        yield from _of_rank(series, before, after, are_periods)
    if added := [category for category in after if category not in before and not are_periods]:
        yield Shift(Phrase("New in the data: {names}.", names=listed(added)), False)
    if gone := [category for category in before if category not in after and not are_periods]:
        yield Shift(Phrase("No longer in the data: {names}.", names=listed(gone)), False)


def _of_direction(series: str, before: list[float], after: list[float]) -> Iterator[Shift]:
    if min(len(before), len(after)) < 2:
        return
    old_step, new_step = before[-1] - before[-2], after[-1] - after[-2]
    if old_step > 0 > new_step:
        yield Shift(Phrase("{series} fell in the latest period, where it had risen.", series=series), True)
    elif old_step < 0 < new_step:
        yield Shift(Phrase("{series} rose in the latest period, where it had fallen.", series=series), True)


def _of_rank(series: str, before: dict[str, float], after: dict[str, float], are_periods: bool) -> Iterator[Shift]:
    """A series that peaked in its latest period, and does again, says the same."""
    old, new = max(before, key=before.__getitem__), max(after, key=after.__getitem__)
    still_peaks_last = are_periods and old == list(before)[-1] and new == list(after)[-1]
    if after.get(old) != after[new] and not still_peaks_last:
        yield Shift(Phrase("{series} is now highest for {new}, not {old}.", series=series, new=new, old=old), True)
    old, new = min(before, key=before.__getitem__), min(after, key=after.__getitem__)
    if after.get(old) != after[new] and not are_periods and len(after) > 2:
        yield Shift(Phrase("{series} is now lowest for {new}, not {old}.", series=series, new=new, old=old), False)


def _known(line: Line) -> dict[str, float]:
    return {category: value for category, value in line.values.items() if value is not None}


def _whole(line: Line) -> list[float]:
    return [value for category, value in _known(line).items() if category not in result_of(line).partial]
