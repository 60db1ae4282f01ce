"""Figures that are derived from prose: the model gives an expression over cited figures, and code evaluates it."""

import ast
import math
import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import Field, FiniteFloat

from pptgraph.evidence.amounts import POINTS, TIMES, amount_in_full, usual_unit
from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.figures import Figure, read_figure
from pptgraph.evidence.checking.matching import find_support
from pptgraph.evidence.checking.patterns import PLAIN_CHARACTERS, currency_code, figure_pattern
from pptgraph.evidence.checking.support import Match, best_match
from pptgraph.evidence.checking.units import Units, units_in
from pptgraph.evidence.queries.facts import Fact
from pptgraph.evidence.retrieval.passages import NO_SOURCE, Calculation, Passage
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import pages_of
from pptgraph.models import FrozenModel
from pptgraph.text import Line, join_label, join_nonempty

_MAX_LENGTH = 300
# As factors, divisors and powers, these need no source: a count of periods or of things, and the calendar's numbers.
_PLAIN_FACTORS = frozenset([0.5, *range(1, 13), 52, 100, 360, 365])
_PLAIN_TERMS = (1, 100)
_SIGNS = str.maketrans("×÷−（）", "*/-()")
_OPERATIONS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}


class Derivation(FrozenModel):
    """The descriptions go into prompts as they stand."""

    label: Line = Field(description="what it is, in a few words")
    expression: Line = Field(
        description="+ - * / ^ over figures of the sources, each in full or with its scale: 100 * (4.2M / 3.9M - 1)"
    )
    unit: Line = Field("", description="%, pp, x for a multiple, a currency's sign, or ''; never a scale")
    assumed: list[FiniteFloat] = Field([], max_length=3, description="its numbers that no source has; usually empty")


class Derived(NamedTuple):
    passage: Passage
    """It states the calculation, and can be cited."""
    objection: str
    """Why it may not be relied on, or ""."""

    @property
    def fact(self) -> Fact:
        return self.passage.facts[0]


def derive(derivation: Derivation, passages: Sequence[Passage], user_text: str, language: str) -> Derived:
    """Evaluate the expression, and find each operand in the passages. Raises ValueError if it has no value."""
    tree, operands = _parse(derivation.expression)
    try:
        value = _evaluate(tree, operands)
    except (ArithmeticError, ValueError) as error:
        raise ValueError(f"{derivation.expression!r} cannot be calculated: {error}") from None
    if not math.isfinite(value):
        raise ValueError(f"{derivation.expression!r} cannot be calculated")

    plain_names = _plain_constants(tree, operands)
    sources: list[Passage] = []
    lines: list[str] = []
    unsourced: list[str] = []
    is_typed = False
    for name, figure in operands.items():
        claim = Claim((), figure, Units(), is_data=True)
        if name in plain_names or figure.number in map(abs, derivation.assumed):
            continue
        if match := best_match(claim, passages) or best_match(claim.as_a_percentage(), passages):
            sources.append(match.passage)
            lines.append(_where_the_unit_is(match))
        elif find_support(user_text, claim):
            is_typed = True
        else:
            unsourced.append(figure.text)

    if len(plain_names) == len(operands):
        sources = _sources_of_small_counts(list(operands.values()), passages)

    objection = _objection_to_unit(derivation.unit, lines)
    if unsourced:
        objection = f"no source has {', '.join(unsourced)}: write a figure with the scale of its table's heading"
    elif not sources and not is_typed:
        objection = "it uses no figure of the sources"
    return Derived(_as_passage(derivation, value, sources, language), objection)


def _sources_of_small_counts(operands: list[Figure], passages: Sequence[Passage]) -> list[Passage]:
    """The first passage that has them all, as one with "6 of 12" has those of 100 * 6 / 12; or none."""
    counts = [Claim((), figure, Units(), is_data=True) for figure in operands if figure.number not in _PLAIN_TERMS]
    having_all = [passage for passage in passages if all(best_match(count, [passage]) for count in counts)]
    return having_all[:1] if counts else []


def sourced_operands(expression: str, assumed: Sequence[float]) -> tuple[str, list[Figure]]:
    """The expression in plain characters, and those of its figures that come from a source, by their places in that."""
    tree, operands = _parse(expression)
    plain_names = _plain_constants(tree, operands)
    figures = [figure for name, figure in operands.items() if name not in plain_names]
    return _in_plain_characters(expression), [figure for figure in figures if figure.number not in map(abs, assumed)]


def _in_plain_characters(expression: str) -> str:
    plain = expression.translate(PLAIN_CHARACTERS).translate(_SIGNS).replace("^", "**")
    # A plus that touches a figure would be read as part of it, as in "500+ customers".
    return plain.replace(" +", "+").replace("+", " +")


def _parse(expression: str) -> tuple[ast.expr, dict[str, Figure]]:
    """The tree, in which each figure is a name, and the figure for each name."""
    text = _in_plain_characters(expression)
    operands = {f"n{index}": read_figure(match) for index, match in enumerate(figure_pattern().finditer(text))}
    names = iter(operands)
    if len(text) <= _MAX_LENGTH and operands:
        with_names = figure_pattern().sub(lambda _match: f" {next(names)} ", text)
        try:
            return ast.parse(with_names.strip(), mode="eval").body, operands
        except SyntaxError:
            pass
    raise ValueError(f"{expression[:_MAX_LENGTH]!r} is not an expression of figures and + - * / ^ ( )")


def _evaluate(node: ast.expr, operands: dict[str, Figure]) -> float:
    match node:
        case ast.Name(id=name) if name in operands:
            return operands[name].number * operands[name].scale
        case ast.UnaryOp(op=ast.USub(), operand=inner):
            return -_evaluate(inner, operands)
        case ast.BinOp(left=left, op=operation, right=right) if type(operation) in _OPERATIONS:
            return _OPERATIONS[type(operation)](_evaluate(left, operands), _evaluate(right, operands))
    raise ValueError("it may have only figures and + - * / ^ ( )")


def _plain_constants(tree: ast.expr, operands: dict[str, Figure]) -> set[str]:
    """The names of those that need no source where they stand. Adding 7 to a figure would invent one."""
    names = set()
    for node in ast.walk(tree):
        if not isinstance(node, ast.BinOp):
            continue
        allowed = _PLAIN_TERMS if isinstance(node.op, ast.Add | ast.Sub) else _PLAIN_FACTORS
        for side in (node.left, node.right):
            if isinstance(side, ast.Name) and operands[side.id].is_bare and operands[side.id].number in allowed:
                names.add(side.id)
    return names


def _where_the_unit_is(match: Match) -> str:
    """The operand's own line if that names a currency, and otherwise all of its passage."""
    if match.fact:
        return match.fact.unit
    text = match.passage.text
    line = text[text.rfind("\n", 0, match.figure.start) + 1 :].partition("\n")[0]
    return line if units_in(line).currencies else text


def _objection_to_unit(unit: str, operand_texts: list[str]) -> str:
    if units_in(f"({unit})").scales:
        return "its unit has a scale: calculate the whole amount"
    currencies = units_in(" ".join(operand_texts)).currencies
    if currencies and currency_code(unit) not in ("", *currencies):
        return f"its sources are not in {unit}"
    return ""


def _as_passage(derivation: Derivation, value: float, sources: list[Passage], language: str) -> Passage:
    unit = {"×": TIMES, "倍": TIMES, "百分点": POINTS, "points": POINTS}.get(
        derivation.unit, usual_unit(derivation.unit)
    )
    working = join_label(derivation.label, f"{derivation.expression} = {amount_in_full(value, unit)}")
    assumed = ", ".join(amount_in_full(number, "") for number in derivation.assumed)
    assumption = Phrase("(assumed: {numbers})", numbers=assumed).on_slide(language) if assumed else ""
    calculation = Calculation(
        expression=derivation.expression,
        fact=Fact(series=derivation.label, value=value, unit=unit),
        assumed=derivation.assumed,
        passages=list(dict.fromkeys(passage.id for passage in sources)),
    )
    origin = sources[0] if sources else Passage(source=NO_SOURCE, text="")
    text = join_nonempty(working, assumption)
    page = origin.place if pages_of(origin.place) else ""
    return Passage(source=origin.source, title=origin.title, place=page, text=text, calculation=calculation)
