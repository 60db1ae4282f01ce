"""Refreshing one slide with no graph and no model: from a file's text before and after, and the queries on it."""

from typing import NamedTuple

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.slides import KINDS
from pptgraph.evidence.checking.derivations import Derivation, derive
from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.evidence.queries.answering import answer_query
from pptgraph.evidence.queries.database import database_of
from pptgraph.evidence.queries.query import Query
from pptgraph.evidence.readers import read_document
from pptgraph.evidence.refreshing.columns import pair_tables
from pptgraph.evidence.refreshing.replacing import with_queries_rerun, without_files
from pptgraph.evidence.refreshing.settling import Settled, Settler
from pptgraph.evidence.refreshing.succession import Succession
from pptgraph.evidence.refreshing.updating import SlideUpdate, SlideUpdater
from pptgraph.evidence.refreshing.verdicts import SlideVerdict
from pptgraph.evidence.retrieval.research import Research
from pptgraph.files import File
from pptgraph.planning.brief import Brief

HOLDS = SlideVerdict(slide=1)


def document(text, name="sales.csv"):
    return read_document(File(name, text.encode()), "en")


def sales(*quarters, columns="Quarter,Region,Sales,Cost"):
    """A CSV file. Each quarter is its label and each region's sales, of which three quarters are cost."""
    rows = [
        f"{label},{region},{value},{value * 0.75}" for label, values in quarters for region, value in values.items()
    ]
    return "\n".join([columns, *rows])


def slide_of(title="Sales", *blocks, **fields):
    blocks = list(blocks) or [{"kind": "callout", "text": "Act on it"}]
    arrangement = "single" if len(blocks) == 1 else "abreast"
    return KINDS["blocks"].model_validate({"title": title, "blocks": blocks, "arrangement": arrangement, **fields})


class Carried(NamedTuple):
    update: SlideUpdate
    settled: Settled

    @property
    def slide(self) -> BaseSlide:
        return self.settled.slide

    @property
    def block(self):
        return blocks_of(self.slide)[0]


class Sources:
    """A file in two versions, with the results of these queries on the first."""

    def __init__(self, before, after, *queries, name="sales.csv", calculations=(), language="en"):
        old_file, new_file = document(before, name), document(after, name)
        old_tables, new_tables = database_of({"old": old_file}), database_of({"new": new_file})
        old = Research().extended(documents=[old_file])
        results = [old.passage_for(answer_query(old_tables, Query(sql=sql), language)) for sql in queries]
        self.cited = results or old.passages
        for label, expression, unit in calculations:
            derivation = Derivation(label=label, expression=expression, unit=unit)
            self.cited = [*self.cited, derive(derivation, self.cited, "", language).passage]
        old = old.with_passages(self.cited)
        new = without_files(old, {name: new_file}).extended(documents=[new_file])
        pairs = pair_tables(old_tables.tables, new_tables.tables, {"old": "new"}, {}, {})
        self.new, reruns = with_queries_rerun(old, new, pairs, new_tables, language)
        self.succession = Succession(old, self.new, [1], reruns, "")
        self.brief = Brief(user_messages=["A review"], reply_language="en", today="2026-01-01", language=language)

    def carry(self, slide, verdict=HOLDS, is_users=False, typed=""):
        def is_typed(text):
            return text.text == typed

        slide = FigureCheck(self.cited, "12.5" if is_users else "", 2026).annotated(slide)
        assert not slide.unverified
        update = SlideUpdater(self.succession, self.brief.language, "en").update(slide, is_users, is_typed)
        return Carried(update, Settler(self.new, self.brief).settle(update, verdict, is_users, is_typed))
