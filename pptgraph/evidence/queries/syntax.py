"""Which SQL may run: one SELECT over the user's tables, with only the functions that an analysis needs.

The tree is the one that DuckDB's `json_serialize_sql` gives.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pptgraph.evidence.queries.query import QueryError

Node = dict[str, Any]

SUMMING = frozenset({"sum"})
COUNTING = frozenset({"count", "count_star", "count_if", "countif", "row_number", "rank", "dense_rank", "ntile"})
# These give a value in the unit of their first argument. Their others only say which value.
PICKING = frozenset(
    {"avg", "mean", "median", "min", "max", "mode", "stddev", "stddev_samp", "stddev_pop", "quantile_cont"}
    | {"first", "last", "any_value", "arg_max", "arg_min", "max_by", "min_by"}
    | {"lag", "lead", "first_value", "last_value", "nth_value"}
)
ROUNDING = frozenset({"round", "abs", "floor", "ceil", "ceiling", "trunc", "nullif"})
CHOOSING = frozenset({"greatest", "least", "ifnull"})
UNITLESS = frozenset({"corr", "regr_slope", "regr_r2", "sqrt", "ln", "exp", "date_diff", "datediff", "length"})
POWERS = frozenset({"pow", "power", "**", "^"})
ARITHMETIC = frozenset({"+", "-", "*", "/"})
JOINING_TEXTS = frozenset({"||", "concat"})
LABELLING = frozenset(
    {"lower", "upper", "trim", "left", "right", "substr", "substring", "split_part", *JOINING_TEXTS}
    | {"~~", "!~~", "~~*", "!~~*", "contains", "starts_with", "ends_with"}
    | {"year", "quarter", "month", "week", "day", "isodow", "dayname", "monthname", "date_part"}
    | {"to_days", "to_months", "to_years"}
)
_FUNCTIONS = SUMMING | COUNTING | PICKING | ROUNDING | CHOOSING | UNITLESS | POWERS | ARITHMETIC | LABELLING

_QUERIES = ("SELECT_NODE", "SET_OPERATION_NODE")
_SOURCES = ("BASE_TABLE", "JOIN", "SUBQUERY", "EXPRESSION_LIST", "PIVOT", "EMPTY")
_EXPRESSIONS = (
    *("COLUMN_REF", "CONSTANT", "STAR", "FUNCTION", "WINDOW", "CASE", "CAST", "TYPE"),
    *("OPERATOR", "COMPARISON", "CONJUNCTION", "BETWEEN", "SUBQUERY"),
)
# DuckDB's limit on memory does not count texts that are joined to themselves again and again.
_MAX_JOINED_TEXTS = 12
# The tree is walked by recursion. A sum of 75 terms is about this deep.
_MAX_DEPTH = 240


def check_statement(serialized: str, table_names: set[str]) -> Node:
    """The tree of the one SELECT. Raises QueryError for anything else. The tables' names are in lower case."""
    parsed = _parse(serialized)
    if parsed["error"] and parsed.get("error_type") == "parser":
        raise QueryError(f"{parsed['error_message']}; a name with a space or a bracket needs double quotes")
    if parsed["error"] or len(parsed["statements"]) != 1:
        raise QueryError("give exactly one SELECT")
    tree: Node = parsed["statements"][0]["node"]
    _check_part(tree, table_names)
    joins = [node for node in nodes_in(tree) if node.get("function_name") in JOINING_TEXTS]
    if sum(len(node["arguments"]) for node in joins) > _MAX_JOINED_TEXTS:
        raise QueryError(f"it joins more than {_MAX_JOINED_TEXTS} texts")
    return tree


def _parse(serialized: str) -> Node:
    with suppress(RecursionError):
        parsed: Node = json.loads(serialized)
        if _depth_of(parsed) <= _MAX_DEPTH:
            return parsed
    raise QueryError("it is nested too deeply: use fewer terms or subqueries")


def _depth_of(part: object) -> int:
    if isinstance(part, dict):
        part = list(part.values())
    if not isinstance(part, list):
        return 0
    return 1 + max(map(_depth_of, part), default=0)


def nodes_in(part: object) -> Iterator[Node]:
    """The part of a tree, if it is a node, and every node within it."""
    if isinstance(part, dict):
        yield part
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            yield from nodes_in(inner)


def arguments_of(call: Node) -> list[Node]:
    return [argument["expression"] for argument in call.get("arguments") or []]


def named_queries(query: Node) -> list[tuple[str, Node]]:
    """The query's WITH clause: each name in lower case, and its entry."""
    return [(entry["key"].lower(), entry["value"]) for entry in (query.get("cte_map") or {}).get("map") or []]


def _check_part(part: object, names: set[str]) -> None:
    """`names` are those that may be read from here: the tables, and the WITH queries that are in scope."""
    if isinstance(part, list):
        for inner in part:
            _check_part(inner, names)
    elif isinstance(part, dict):
        for name, entry in named_queries(part):
            _check_part(entry, names)
            names = names | {name}
        _check_node(part, names)
        _check_part([inner for key, inner in part.items() if key != "cte_map"], names)


def _check_node(node: Node, names: set[str]) -> None:
    kind = node.get("type")
    if "class" in node:
        _check_expression(node)
    elif "modifiers" in node and kind not in _QUERIES:
        raise QueryError("a recursive query is not allowed")
    elif "sample" in node and "modifiers" not in node and kind not in _SOURCES:
        raise QueryError("it may read only the tables that are listed")
    elif kind == "BASE_TABLE" and (len(node["qualified_name"]["path"]) > 1 or node["table_name"].lower() not in names):
        raise QueryError(f"there is no table {node['table_name']!r}; it may read only those that are listed")
    elif kind == "PIVOT" and node.get("aggregates"):
        raise QueryError("PIVOT is not allowed: use FILTER, or group by a second column")
    if node.get("sample"):
        raise QueryError("a sample is not allowed")


def _check_expression(node: Node) -> None:
    if node["class"] not in _EXPRESSIONS or node.get("columns") or node.get("replace_list"):
        raise QueryError(f"{node['class'].lower()} is not allowed in this form: name the columns plainly")
    function = node.get("function_name")
    if function and function.lower() not in _FUNCTIONS:
        raise QueryError(f"the function {function} is not allowed; for a period, use the column that has it")
