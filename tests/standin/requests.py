"""The stand-in's reading of a request for a deck, by pattern."""

import re

from tests.standin import looks
from tests.standin.web import language_of

_LENGTH = r"(?<!第)\b\d+[\s-]*slides?|(?<![第\d])\d+\s*[页张枚]|(?<!第)[一二两三四五六七八九十]+页|\d+ Folien"
_LENGTH_OF_A_SOURCE = r"(?:my|our|this|these|'s) \d+[\s-]*slides?|(?:基于|这份|把)\d+页"
_STYLE = r"[\w-]+ (?:style|look|theme)\b|[^\W\d页]{2,4}风格?(?!险)|深色|喜庆"
_AUDIENCE = r"(?<=\bfor )(?!me\b)[^,.;\n]+|(?<=给)(?!我)[^，。,\n]+?(?=看|听|讲|汇报)|(?<=面向)[^，。,\n的]+"
_LANGUAGE = r"in (?:english|chinese)|[英中]文"
_FILLER = (
    r"\b(?:please|make|create|build|generate|prepare|write|start over|with|i need|i want|me|an?|short|new|deck|"
    r"presentation|talk|slides|pptx?|for|you decide|retry|continue|hmm)\b"
    r"|帮我|给我|请|算了|重新|新建|生成|制作|做|一[份个套]|关于|的?\s*(?:pptx?|幻灯片|演示文稿)|给[看听讲]|面向|^讲|你看着办"
)
_THEMES = {
    "tech": "dark|tech|深色|科技",
    "editorial": "warm|editorial|温暖|文艺",
    "academic": "academic|学术",
    "minimal": "minimal|极简|简约",
    "festive": "festive|喜庆|春节",
}
_CHINESE_DIGITS = "一二三四五六七八九"
_REPORT_TERMS = {"revenue": "营业收入", "profit": "净利润", "cash": "现金流量", "research": "研发投入"}

_ANNOUNCES_AN_OUTLINE = r"(?i)outline|titles\b|headings\b|these slides|大纲|提纲|标题|结构如下"
_INLINE_TITLES = r"(?i)(?:titles|标题)[^:：\n]{0,12}[:：] ?(.+)"
_SLIDE_LINE = r"(?m)^(?:(?i:slide) ?\d+|第\d+页) ?[:：.] ?(.+)"
_HEADING_LINE = r"(?m)^#{2,3} ?(.+)"
_LIST_LINE = r"(?m)^(?:\d+[.、)]|[-*]) ?(.+)"
_CONCLUSION = r"(?i)conclusion|summary|next steps|takeaways|thank|总结|结论|结语|下一步|谢谢"


def request(prompt):
    """The fields of a RequestReading, for all that the user has said about this deck."""
    text = prompt.said
    words = prompt.words
    topic = _topic(text)
    length = _last(_LENGTH, re.sub(_LENGTH_OF_A_SOURCE, "", text))
    style = _last(_STYLE, text)
    audience = _last(_AUDIENCE, text)
    language = _last(_LANGUAGE, text)
    titles = _titles(text)
    last_title = titles[-1] if titles else prompt.attached_outline.rpartition("\n")[2]
    subject = in_language_of(prompt.attached_files, topic)
    year = prompt.line("Today")[:4]
    return {
        "topic_said": topic,
        "topic": topic,
        "slides_said": length,
        "slides": number_in(length) or 10,
        "style_said": style,
        "style": style or words["style"],
        "audience_said": audience,
        "audience": audience or words["audience"],
        "queries": [f"{subject} {query} {year}" for query in words["queries"]],
        "language_said": language,
        "deck_language": language_named(language) if language else prompt.language,
        "theme": theme_for(style),
        "look": looks.wishes(text, prompt),
        "asks_said": _asks(text),
        "has_outline": bool(titles),
        "titles_said": titles,
        "outline_concludes": bool(re.search(_CONCLUSION, last_title)),
    }


def theme_for(text):
    for name, words in _THEMES.items():
        if re.search(words, text, re.IGNORECASE):
            return name
    return "business"


def language_named(text):
    return "en" if re.search("(?i)english|英", text) else "zh"


def number_in(text):
    """The first number in digits, or else the Chinese numeral below 100; 0 if there is none."""
    if digits := re.search(r"\d+", text):
        return int(digits[0])
    tens, ten, units = re.sub(f"[^{_CHINESE_DIGITS}十]", "", text.replace("两", "二")).rpartition("十")
    number = _CHINESE_DIGITS.index(units[0]) + 1 if units else 0
    if ten:
        number += 10 * (_CHINESE_DIGITS.index(tens[0]) + 1 if tens else 1)
    return number


def in_language_of(material, text):
    """The text with a few terms of a report in Chinese, as a model would translate them."""
    if language_of(material) != "zh":
        return text
    terms = [chinese for english, chinese in _REPORT_TERMS.items() if english in text.lower()]
    return " ".join([text, *terms])


def _last(pattern, text):
    matches = re.findall(pattern, text, re.IGNORECASE)
    return matches[-1].strip() if matches else ""


def _topic(text):
    """The first clause that is left when everything else that a request says is taken out."""
    for line in text.splitlines():
        line = re.sub("|".join([_LENGTH, _AUDIENCE, _STYLE, _LANGUAGE]), "", line, flags=re.IGNORECASE)
        line = re.split(r"\b(?:on|about)\b", line, maxsplit=1)[-1]
        for clause in re.split("[,，。;；]", line):
            topic = re.sub(_FILLER, "", clause, flags=re.IGNORECASE).strip()
            if re.search(r"\w", topic):
                return topic[:48].strip()
    return ""


def _asks(text):
    """What is listed after the colon of a request that is one line and no outline."""
    listed = re.fullmatch(r".+?(?:: |：)(.+?[,、].+?)[.。]?", text)
    if not listed or _titles(text):
        return []
    return [ask for ask in re.split(r",? and |, |[、和]", listed[1]) if ask]


def _titles(text):
    if inline := re.search(_INLINE_TITLES, text):
        return [title.strip(' "“”.。') for title in re.split("[;；]", inline[1])]
    if slide_lines := re.findall(_SLIDE_LINE, text):
        return slide_lines
    headings = re.findall(_HEADING_LINE, text)
    if re.search(_ANNOUNCES_AN_OUTLINE, text):
        return headings or re.findall(_LIST_LINE, text)
    return headings if len(headings) > 2 else []
