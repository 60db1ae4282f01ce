"""Rendered .pptx files for the tests of this folder. Those of the sample decks are made once and shared."""

from functools import cache

from pptgraph.deck.model import Deck
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from tests.samples import case, every_kind, example


def pptx_of(deck, theme_name="business"):
    return render_pptx(deck, theme_named(theme_name)).data


def slides_pptx(*slides, **deck_fields):
    return pptx_of(Deck(slides=list(slides), **deck_fields))


@cache
def example_pptx(language, theme_name="business"):
    return pptx_of(example(language), theme_name)


@cache
def every_kind_pptx(language, theme_name):
    return pptx_of(every_kind(language), theme_name)


@cache
def case_pptx(name):
    return pptx_of(case(name))
