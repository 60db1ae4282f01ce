"""Text for the page: our phrases in the browser's language, and outside text made safe for Markdown."""

import re
import string

import streamlit as st

from pptgraph.i18n import SOURCE_LANGUAGE, Translatable, available_languages, primary_language

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Streamlit finds links and icons even in escaped text: https://a.com, www.a.com, me@a.com and :material/add:.
_LINK_OR_ICON_MARK = re.compile("[:@]|www")
_WORD_JOINER = "\u2060"


def browser_language() -> str:
    """Return the language that the browser prefers, or English if we have no catalogue for that."""
    return language_for(st.context.locale)


def language_for(locale: str | None) -> str:
    """Return the language of a locale such as "zh-CN", or English if we have no catalogue for that."""
    language = primary_language(locale or SOURCE_LANGUAGE)
    return language if language in available_languages() else SOURCE_LANGUAGE


def localize(message: Translatable) -> str:
    """Return a phrase, or the message of one of our errors, in the browser's language."""
    return message.in_language(browser_language())


def escape_markdown(text: str) -> str:
    """Return Markdown that shows the text as it is, with no link, picture or icon."""
    unlinked = _LINK_OR_ICON_MARK.sub(rf"\g<0>{_WORD_JOINER}", text)
    return _PUNCTUATION.sub(r"\\\g<0>", unlinked)
