"""The unit in brackets that ends the name of a result's column, as in "Revenue (USD)"."""

import re

from pptgraph.evidence.amounts import PERCENT, usual_unit
from pptgraph.evidence.tables.units import is_currency, usual_currency

_ENDS_IN_BRACKETS = re.compile(r"(?P<name>.*\S) ?[(（](?P<inside>[^()（）]+)[)）]")


def unit_named_by(name: str) -> str:
    """The currency or percent sign in its brackets, or "". Other words there, as in "Sales (net)", may be no unit."""
    _bare_name, inside = _parts_of(name)
    return inside if inside == PERCENT or is_currency(inside) else ""


def without_own_unit(name: str, unit: str) -> str:
    """The name without its brackets, if they only repeat this unit."""
    bare_name, inside = _parts_of(name)
    return bare_name if inside == unit else name


def _parts_of(name: str) -> tuple[str, str]:
    match = _ENDS_IN_BRACKETS.fullmatch(name)
    if not match:
        return name, ""
    return match["name"], usual_unit(usual_currency(match["inside"].strip().replace("％", PERCENT)))
