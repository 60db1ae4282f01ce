"""How a table's periods have moved on: what was the latest quarter is followed by the one that is the latest now."""

from collections.abc import Collection
from itertools import product

from pptgraph.blocks.charts.periods import years_between
from pptgraph.evidence.refreshing.columns import TablePair
from pptgraph.evidence.refreshing.period_names import period_of
from pptgraph.models import FrozenModel


class Advance(FrozenModel):
    """One period column's labels before and after, each from the earliest."""

    old: list[str]
    new: list[str]
    old_partial: list[str] = []
    new_partial: list[str] = []

    def moves(self, used: Collection[str], changes: Collection[tuple[str, str]] = ()) -> dict[str, str]:
        """Where the latest of these labels goes, if it is the table's latest; and those that it is compared with.

        Each of the `changes` is a period and the one that it is measured from, which moves if the period does.
        """
        anchor = self._anchor_among(used)
        if anchor is None:
            return {}
        moving = {anchor, *self._bases_of(anchor)}
        for label in reversed(self.old):
            moving |= {base for period, base in changes if period == label and label in moving and base in self.old}
        return self._shifted(anchor, [label for label in reversed(self.old) if label in moving])

    def moves_by_years(self, used: Collection[str]) -> dict[str, str]:
        """Where each of these goes if the table has moved on by whole years: to the same part of a later year."""
        years = years_between(self.old[-1], self.new[-1])
        if not years or years % 1:
            return {}
        pairs = product([label for label in self.old if label in used], self.new)
        return {label: later for label, later in pairs if years_between(label, later) == years}

    def moves_in_a_query(self, picked: Collection[str]) -> dict[str, str]:
        """All that it picks move together, unless they are the two ends of the table."""
        anchor = self._anchor_among(picked)
        if anchor is None:
            return {}
        labels = [label for label in self.old if label in picked]
        spans_the_table = labels == [self.old[0], anchor] and self.old[0] not in self._bases_of(anchor)
        moving = [anchor] if spans_the_table and self.old[0] in self.new else labels
        moves = self._shifted(anchor, moving)
        return moves if len(moves) == len(moving) else {}

    def _anchor_among(self, used: Collection[str]) -> str | None:
        latest_whole = [label for label in self.old if label not in self.old_partial][-1:]
        return next((label for label in [self.old[-1], *latest_whole] if label in used), None)

    def _bases_of(self, period: str) -> list[str]:
        earlier = self.old[: self.old.index(period)]
        return [*earlier[-1:], *(label for label in earlier if years_between(label, period) == 1)]

    def _shifted(self, anchor: str, labels: list[str]) -> dict[str, str]:
        """A whole period is followed by the latest whole one, so that no partial one is compared as if whole."""
        whole = [label for label in self.new if label not in self.new_partial]
        target = whole[-1] if whole and anchor not in self.old_partial else self.new[-1]
        order = self._all_labels()
        steps = order.index(target) - order.index(anchor)
        places = {label: order.index(label) + steps for label in labels}
        return {label: order[place] for label, place in places.items() if steps and 0 <= place < len(order)}

    def _all_labels(self) -> list[str]:
        labels = list(dict.fromkeys([*self.old, *self.new]))
        periods = {label: period for label in labels if (period := period_of(label)) and period.year}
        if len(periods) == len(labels):
            return sorted(labels, key=periods.__getitem__)
        return self.new if set(self.old) <= set(self.new) else labels


def advances_of(pair: TablePair) -> list[Advance]:
    new_fields = {field.name.lower(): field for field in pair.new.fields}
    advances = []
    for field in pair.old.fields:
        successor = new_fields.get(pair.new_names.get(field.name, field.name).lower())
        old, new = field.timeline, successor.timeline if successor else None
        if old and new and old.labels and new.labels and old.labels != new.labels:
            advances.append(
                Advance(old=old.labels, new=new.labels, old_partial=list(old.partial), new_partial=list(new.partial))
            )
    # A column of years beside one of dates does not know that a year is partial, so the dates' own years decide.
    advances.sort(key=lambda advance: len(advance.old_partial) + len(advance.new_partial))
    return list({(*advance.old, "", *advance.new): advance for advance in advances}.values())
