"""Text for the page: our phrases in the browser's language, and outside text made safe for Markdown."""

import re
import string
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st

from pptgraph.i18n import SOURCE_LANGUAGE, Translatable, available_languages, primary_language
from pptgraph.ui.rewording import reword
from pptgraph.ui.sign_in import has_sign_in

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
    return in_page_words(message.in_language(browser_language()))


def in_page_words(text: str, language: str | None = None) -> str:
    """Return a text of ours, such as a stored reply or warning, with none of the command line's terms in it.

    Errors in it come out in this language, which by default is the browser's.
    """
    return reword(text, language or browser_language(), is_server=has_sign_in())


def browser_time(moment: datetime) -> datetime:
    """Return the moment as the browser's clock shows it."""
    try:
        return moment.astimezone(ZoneInfo(st.context.timezone or ""))
    except (ZoneInfoNotFoundError, ValueError):  # The server may know fewer zones than the browser, or none.
        return moment.astimezone(timezone(-timedelta(minutes=st.context.timezone_offset or 0)))


def escape_markdown(text: str) -> str:
    """Return Markdown that shows the text as it is, with no link, picture or icon."""
    unlinked = _LINK_OR_ICON_MARK.sub(rf"\g<0>{_WORD_JOINER}", text)
    return _PUNCTUATION.sub(r"\\\g<0>", unlinked)
