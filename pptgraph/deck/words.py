"""The fixed words on slides. Languages other than Chinese get the English ones."""

import re
from collections.abc import Collection
from typing import NamedTuple


class Words(NamedTuple):
    agenda: str
    sources: str
    source: str
    picture: str
    continued: str
    opening: str
    closing: str
    illustrative: str
    by: str
    full_text: str
    agenda_notes: str
    sources_notes: str
    unverified: str
    page: str
    in_notes: str
    section_notes: str
    comma: str

    def places(self, places: Collection[str]) -> str:
        """Such as "p. 2, 3, 7", or some headings."""
        pages = sorted({int(own[3:]) for own in places if re.fullmatch(r"p\. \d+", own)})
        others = dict.fromkeys(own for own in places if own and not re.fullmatch(r"p\. \d+", own))
        return self.comma.join([self.page.format(self.comma.join(map(str, pages)))] * bool(pages) + list(others))


_ENGLISH = Words(
    agenda="Agenda",
    sources="Sources",
    source="Source",
    picture="Picture",
    continued="{} (continued)",
    opening="Opening",
    closing="Conclusion",
    illustrative="Illustrative figures, not taken from a source",
    by="{} by {}",
    full_text="In full",
    agenda_notes="Here is the route we will take.",
    sources_notes="These are the sources behind the slides. The numbers match the source line on each slide.",
    unverified="† Unverified",
    page="p. {}",
    in_notes="Not found in the cited sources",
    section_notes="We now turn to {}.",
    comma=", ",
)
_CHINESE = Words(
    agenda="目录",
    sources="资料来源",
    source="来源",
    picture="图片",
    continued="{}（续）",
    opening="开场",
    closing="结论",
    illustrative="示意数据，未引用资料来源",
    by="{}，按{}",
    full_text="完整内容",
    agenda_notes="今天按以下顺序展开。",
    sources_notes="这是各页所依据的资料，编号与每页下方的来源标注一致。",
    unverified="† 未核实",
    page="第{}页",
    in_notes="所引资料中未找到",
    section_notes="下面来看{}。",
    comma="、",
)


def words_for(language: str) -> Words:
    return _CHINESE if language.lower().startswith("zh") else _ENGLISH
