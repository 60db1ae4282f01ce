"""How a chart writes its numbers, and the ticks of its scales."""

import random

import pytest

from pptgraph.layout.notation import Notation, notation_for
from pptgraph.layout.value_scale import round_scale


@pytest.mark.parametrize(
    ("values", "unit", "options", "labels"),
    [
        ([80.0, 75.0], "%", {}, ["80%", "75%"]),
        ([37.0, 34.1], "%", {}, ["37.0%", "34.1%"]),
        ([0.1 + 0.2, 1], "", {}, ["0.3", "1.0"]),
        ([1250, -320, 0], "€", {}, ["€1,250", "−€320", "€0"]),
        ([486, 41], "$M", {}, ["$486M", "$41M"]),
        ([12, 7], "kg", {}, ["12 kg", "7 kg"]),
        ([12, 7], "tonnes a day", {}, ["12", "7"]),
        ([1234567, 2], "", {}, ["1,234,567", "2"]),
        ([100 / 3, 200 / 3], "%", {}, ["33.3%", "66.7%"]),
        ([1.2e9, 2.46e9], "$", {"compact": True}, ["$1.20B", "$2.46B"]),
        ([1.2e9, 4e6, 3e6], "", {"compact": True}, ["1,200M", "4M", "3M"]),
        ([512.3, 0.042, 0.031], "", {"compact": True}, ["512.300", "0.042", "0.031"]),
        ([4.86e8, 1.2e8], "", {"compact": True, "language": "zh"}, ["4.86亿", "1.20亿"]),
        ([3e20, 1e19], "", {}, ["3.00E+20", "1.00E+19"]),
    ],
)
def test_values_share_one_notation(values, unit, options, labels):
    assert list(map(notation_for(values, unit, **options).label, values)) == labels


def test_the_number_format_has_the_signs_the_currency_and_the_multiple():
    notation = notation_for([2.5e6, -1.5e6], "$", compact=True)._replace(signed=True)
    assert notation.code == '"+$"#,##0.0,,"M";"−$"#,##0.0,,"M";"$"0'


def test_no_value_is_rounded_to_nothing():
    chance = random.Random(13)
    for _ in range(300):
        values = [10 ** chance.uniform(-3, 10) for _ in range(4)]
        notation = notation_for(values, compact=True, language=chance.choice(["en", "zh"]))
        assert all(set(notation.label(value)) & set("123456789") for value in values), values


def test_a_round_scale_holds_its_values_in_a_few_distinct_ticks():
    chance = random.Random(13)
    for _ in range(300):
        magnitude = 10 ** chance.randint(-4, 9)
        low, high = sorted(chance.uniform(-1, 3) * magnitude for _ in range(2))
        most_steps = chance.randint(2, 6)
        scale = round_scale(low, high, most_steps, Notation())
        labels = list(map(scale.notation.label, scale.ticks))
        assert scale.low <= low < high <= scale.high
        assert len(set(labels)) == len(labels) <= most_steps + 1


@pytest.mark.parametrize(("unit", "label"), [("$", "$0.50"), ("$M", "$0.5M"), ("kg", "0.5 kg")])
def test_a_price_has_its_cents(unit, label):
    assert notation_for([0.5, 2.6], unit).label(0.5) == label


def test_a_value_that_is_rounded_already_is_not_rounded_again():
    assert notation_for([15.17, 2.05], compact=True).label(2.05) == "2.05"
    assert notation_for([15.1749, 2.0469], compact=True).label(2.0469) == "2.0"
