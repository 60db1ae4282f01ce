"""Adding the double quotes that a small model leaves out around a name such as `Sales (USD)`."""

import re
from collections.abc import Iterable

from pptgraph.evidence.queries.table import Table, quoted_name

_ALREADY_QUOTED = r"""(?P<quoted>"[^"]*"|'[^']*')"""
_ONE_WORD = re.compile(r"\w*")


def with_names_quoted(sql: str, tables: Iterable[Table]) -> str:
    """The query with quotes around each name of these tables and their columns that cannot stand without them."""
    names = {name for table in tables for name in (table.name, *(field.name for field in table.fields))}
    longest_first = sorted((name for name in names if not _ONE_WORD.fullmatch(name)), key=len, reverse=True)
    if not longest_first:
        return sql
    any_name = "|".join(map(re.escape, longest_first))
    pattern = rf"{_ALREADY_QUOTED}|(?<!\w)(?:{any_name})(?!\w)"
    return re.sub(pattern, lambda match: match["quoted"] or quoted_name(match[0]), sql)
