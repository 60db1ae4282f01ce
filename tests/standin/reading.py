"""The stand-in's reading of a request, by pattern."""

import re

from tests.standin.web import language_of

_SLIDES = r"\d+[\s-]*(?:slides?|页|张)|[一二两三四五六七八九十]+页"
_STYLE = r"[\w-]+ (?:style|look|theme)\b|[^\W\d页]{2,4}风格?(?!险)|深色|喜庆"
_AUDIENCE = r"(?<=\bfor )(?!me\b)[^,.;\n]+|(?<=给)(?!我)[^，。,\n]+?(?=看|听|讲|汇报)|(?<=面向)[^，。,\n的]+"
_LANGUAGE = r"in (?:english|chinese)|[英中]文"
_FILLER = (
    r"\b(?:please|make|create|build|generate|prepare|write|start over|with|i need|i want|me|an?|short|new|deck|"
    r"presentation|talk|slides|pptx?|for|you decide|retry|continue)\b|帮我|给我|请|算了|重新|新建|生成|制作|做"
    r"|一[份个套]|关于|"
    r"的?\s*(?:pptx?|幻灯片|演示文稿)|给[看听讲]|面向|^讲|你看着办"
)
_THEMES = {
    "tech": "dark|tech|深色|科技",
    "editorial": "warm|editorial|温暖|文艺",
    "academic": "academic|学术",
    "minimal": "minimal|极简|简约",
    "festive": "festive|喜庆|春节",
}
_TERMS = {"revenue": "营业收入", "profit": "净利润", "cash": "现金流量", "research": "研发投入"}
_CHAT = r"[?？]$|^(?:hi|hello|你好|thanks|谢谢)\W*$"


def _last(pattern, text):
    found = re.findall(pattern, text, re.IGNORECASE)
    return found[-1].strip() if found else ""


def theme_for(text):
    return next((name for name, words in _THEMES.items() if re.search(words, text, re.IGNORECASE)), "business")


def _topic(text):
    for line in text.splitlines():
        line = re.sub("|".join([_SLIDES, _AUDIENCE, _STYLE, _LANGUAGE]), "", line, flags=re.IGNORECASE)
        line = re.split(r"\b(?:on|about)\b", line, maxsplit=1)[-1]
        clauses = (re.sub(_FILLER, "", own, flags=re.IGNORECASE).strip() for own in re.split("[,，。;；]", line))
        if topic := next((own for own in clauses if re.search(r"\w", own)), ""):
            return topic[:48].strip()
    return ""


def in_language_of(material, text):
    """A few terms of a report in Chinese, as a model would translate them."""
    if language_of(material) == "zh":
        text += "".join(f" {chinese}" for english, chinese in _TERMS.items() if english in text.lower())
    return text


def reading(prompt):
    text, words = prompt.said, prompt.words
    topic, slides, style = _topic(text), _last(_SLIDES, text), _last(_STYLE, text)
    listed = re.search(r"(?i)(?:titles|标题)[^:：\n]{0,12}[:：] ?(.+)", text)
    audience, language = _last(_AUDIENCE, text), _last(_LANGUAGE, text)
    subject = in_language_of(prompt.user.partition("Attached files")[2].partition("Latest message")[0], topic)
    return {
        "topic_said": topic,
        "topic": topic,
        "slides_said": slides,
        "slides": int(_last(r"\d+", slides) or 10),
        "style_said": style,
        "style": style or words["style"],
        "audience_said": audience,
        "audience": audience or words["audience"],
        "language_said": language,
        "language": ("en" if re.search("(?i)english|英", language) else "zh") if language else prompt.language,
        "theme": theme_for(style),
        "queries": [f"{subject} {query} {prompt.line('Today')[:4]}" for query in words["queries"]],
        "titles_said": [own.strip(' "“”.。') for own in re.split("[;；]", listed[1])] if listed else [],
    }


def understanding(prompt):
    possible, text = prompt.choices("intent") if "- intent" in prompt.system else ["create"], prompt.said.strip()
    likely = ["chat"] * bool(re.search(_CHAT, text.lower()))
    likely += ["create"] * bool(re.search(r"(?i)\d+ slides on|deck (?:on|about)|PPT$", text))
    intent = next(own for own in [*likely, "resume", "create"] if own in possible)
    return {"intent": intent, **reading(prompt), "reply": prompt.words["hello"] * (intent == "chat")}
