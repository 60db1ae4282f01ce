"""Outlines that users reported, and others that name no language."""

import re
import zipfile
from io import BytesIO

import pytest

from pptgraph.detection import language_of
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from tests.decks import opened, text_of
from tests.languages.decks import WORDS
from tests.outline.reading import PICTURES, read


def rendered(name):
    deck, _warnings = read((PICTURES / name).read_text(encoding="utf-8"))
    return render_pptx(deck, theme_named("business")).data


def theme_part(pptx):
    return zipfile.ZipFile(BytesIO(pptx)).read("ppt/theme/theme1.xml").decode()


@pytest.mark.parametrize(
    ("name", "tag", "font"), [("ja.md", "ja-JP", "Yu Gothic"), ("ko.md", "ko-KR", "Malgun Gothic")]
)
def test_japanese_and_korean_get_their_own_tag_and_font(name, tag, font):
    pptx = rendered(name)
    assert {found for slide in opened(pptx).slides for found in slide.element.xpath(".//a:rPr/@lang")} == {tag}
    assert set(re.findall('<a:ea typeface="(.*?)"', theme_part(pptx))) == {font}
    assert "YaHei" not in theme_part(pptx)


def test_the_caption_of_a_japanese_chart_is_japanese():
    assert any("店舗別の売上（万円）" in text_of(slide) for slide in opened(rendered("ja.md")).slides)


def test_arabic_runs_from_right_to_left_with_its_latin_word_in_place():
    slide = opened(rendered("ar.md")).slides[1]
    (paragraph,) = slide.element.xpath(".//a:p[.//a:t='Koha']")
    assert (paragraph.pPr.get("rtl"), paragraph.pPr.get("algn")) == ("1", "r")
    assert paragraph.xpath("a:r/a:rPr/@lang") == ["ar-SA", "en-US", "ar-SA"]
    assert "سنستخدم نظام Koha لإدارة الكتب!" in text_of(slide)


@pytest.mark.parametrize("language", WORDS)
def test_an_outline_gets_its_language_from_its_text_and_not_from_its_code(language):
    words = WORDS[language]
    code = "for the_item in the_list: print('this is the end of the line')\n" * 20
    deck, _warnings = read(f"# {words['title']}\n\n## {words['plan']}\n\n{words['takeaway']}\n\n```python\n{code}```")
    assert deck.language == language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Le plan de la bibliothèque pour les trois années à venir", "fr"),
        ("El plan de la biblioteca para los próximos tres años", "es"),
        ("O plano da biblioteca para os próximos três anos", "pt"),
        ("Il piano della biblioteca per i prossimi tre anni", "it"),
        ("برنامه کتابخانه برای سه سال آینده", "fa"),
        ("اگلے تین سال کے لیے لائبریری کا منصوبہ", "ur"),
        ("План бібліотеки на наступні три роки", "uk"),
        ("営業実績と売上予測", "ja"),
        ("用 Kubernetes 和 Docker 部署服务", "zh"),
        ("Offices: Zürich, München, São Paulo, Los Angeles", "en"),
        ("What the word 茶 means, and α or β", "en"),
        ("", "en"),
    ],
)
def test_a_language_is_told_by_its_letters_and_words(text, language):
    assert language_of(text) == language


def test_a_german_tables_numbers_are_read_as_german():
    deck, _warnings = read("---\nlang: de\n---\n## Umsatz\n\n| Ort | Stück |\n|-|-|\n| Nord | 1.240 |\n| Süd | 860,5 |")
    assert deck.slides[-1].series[0].values == [1240, 860.5]
