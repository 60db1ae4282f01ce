"""What is known of a value in a query without running it: its unit, and whether it comes from the tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pptgraph.evidence.amounts import PERCENT, POINTS
from pptgraph.evidence.queries.query import QueryError

RATIO = "ratio"
RATIO_DIFFERENCE = "difference of ratios"
PRODUCT_SIGN = "·"
_AS_A_PERCENTAGE = {RATIO: PERCENT, RATIO_DIFFERENCE: POINTS}
_AS_A_FRACTION = {PERCENT: RATIO, POINTS: RATIO_DIFFERENCE}
_RELATIVE_UNITS = (*_AS_A_PERCENTAGE, *_AS_A_FRACTION)
PLAIN_CONSTANTS = (0, 1, 100)
_SCALES = (1e3, 1e4, 1e6, 1e8, 1e9)


@dataclass(frozen=True)
class Quantity:
    """With no argument, it is NULL."""

    unit: str = ""
    is_from_data: bool = False
    is_assumed: bool = False
    """It follows from a number that the query names as an assumption."""
    constant: float | None = None
    invented: frozenset[float] = frozenset()
    """The numbers in it that come from nowhere. They are harmless unless it reaches the result."""
    is_label: bool = False
    is_period: bool = False
    is_cell: bool = False
    """It is a table's column as it stands."""
    is_hundredfold: bool = False
    """It is the `100 * a` of `100 * a / b`."""
    is_additive: bool = False
    """It is a sum or a count over a group of rows, so that the groups have a total and shares."""
    sums_within: frozenset[str] | None = None
    """If not None, it may be summed only where one of these columns is grouped by or filtered on."""


def added(left: Quantity, right: Quantity, is_difference: bool) -> Quantity:
    """A sum or a difference. Raises QueryError if the units cannot be added."""
    result = _made_of(left, right)
    for term, other in ((left, right), (right, left)):
        if term.constant is not None and other.is_from_data:
            # Growth is a ratio less 1, or a percentage less 100. Any other addition would shift the data.
            is_plain = term.is_assumed or (term.constant, other.unit) in ((1, RATIO), (100, PERCENT))
            shift = frozenset() if is_plain or term.constant == 0 else {term.constant}
            is_gap_to_a_target = is_difference and other.unit == PERCENT and term.constant not in PLAIN_CONSTANTS
            unit = POINTS if is_gap_to_a_target else other.unit
            return replace(result, unit=unit, invented=result.invented | shift)

    units = {left.unit, right.unit} - {""}
    if len(units) > 1 and units != {PERCENT, POINTS}:
        raise QueryError(f"it adds {left.unit} and {right.unit}: give each column one unit")
    unit = min(units, default="")
    if is_difference and left.unit == right.unit:
        unit = {PERCENT: POINTS, RATIO: RATIO_DIFFERENCE}.get(unit, unit)
    sums_within = left.sums_within if left.sums_within == right.sums_within else None
    return replace(result, unit=unit, is_additive=left.is_additive and right.is_additive, sums_within=sums_within)


def multiplied(left: Quantity, right: Quantity) -> Quantity:
    result = _made_of(left, right)
    for factor, other in ((left, right), (right, left)):
        if factor.constant == 0 and not factor.is_assumed:
            return replace(result, invented=result.invented | {0})
        if factor.constant == 100 and other.unit in _AS_A_PERCENTAGE:
            return replace(result, unit=_AS_A_PERCENTAGE[other.unit], sums_within=frozenset())
        if factor.constant == 100 and other.is_from_data:
            return replace(result, unit=other.unit, is_hundredfold=True)
    absolute_units = [unit for unit in (left.unit, right.unit) if unit and unit not in _RELATIVE_UNITS]
    scaled = left if left.is_from_data else right
    is_only_scaled = left.is_from_data != right.is_from_data
    unit = scaled.unit if is_only_scaled else PRODUCT_SIGN.join(absolute_units)
    return replace(result, unit=unit, is_hundredfold=left.is_hundredfold or right.is_hundredfold)


def divided(left: Quantity, right: Quantity) -> Quantity:
    """Raises QueryError for a change of scale, after which the unit would be wrong."""
    result = _made_of(left, right)
    if right.constant in _SCALES:
        raise QueryError("do not scale to thousands or millions: the slides do that")
    if right.constant == 100:
        return replace(result, unit=_AS_A_FRACTION.get(left.unit, left.unit))
    is_share_of_an_assumption = right.is_assumed and left.is_hundredfold  # as in 100 * spent / budget
    if not right.is_from_data and not is_share_of_an_assumption:
        return replace(result, unit=left.unit, is_hundredfold=left.is_hundredfold)
    factors = left.unit.split(PRODUCT_SIGN)
    if len(factors) > 1 and right.unit in factors:  # as in cost * sales / other_sales
        factors.remove(right.unit)
        return replace(result, unit=PRODUCT_SIGN.join(factors))
    is_per_item = bool(left.unit) and left.unit != right.unit
    unit = PERCENT if left.is_hundredfold else left.unit if is_per_item else RATIO
    return replace(result, unit=unit, sums_within=frozenset())


def one_of(choices: Sequence[Quantity]) -> Quantity:
    """A value that is one of these, as in a CASE or a UNION. If their units differ, it has none."""
    from_data = [choice for choice in choices if choice.is_from_data]
    units = {choice.unit for choice in from_data}
    restrictions = [choice.sums_within for choice in choices if choice.sums_within is not None]
    return Quantity(
        unit=units.pop() if len(units) == 1 else "",
        is_from_data=bool(from_data),
        is_assumed=any(choice.is_assumed for choice in choices),
        invented=frozenset().union(*(choice.invented for choice in choices)),
        is_label=any(choice.is_label for choice in choices),
        is_period=all(choice.is_period for choice in choices),
        is_hundredfold=any(choice.is_hundredfold for choice in choices),
        sums_within=frozenset().union(*restrictions) if restrictions else None,
    )


def _made_of(left: Quantity, right: Quantity) -> Quantity:
    """What holds of any calculation. Plain constants may not be put together into another number."""
    result = Quantity(
        is_from_data=left.is_from_data or right.is_from_data,
        is_assumed=left.is_assumed or right.is_assumed,
        invented=left.invented | right.invented,
        is_label=left.is_label or right.is_label,
    )
    if result.is_from_data or result.is_assumed:
        return result
    constants = {term.constant for term in (left, right) if term.constant is not None}
    return replace(result, invented=result.invented | constants)
