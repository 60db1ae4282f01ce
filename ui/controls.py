"""Controls that send a command to a thread, and send it only once for a double click.

A control's key names the control and the state of the thread that it was drawn for. It serves as both the widget's key
and the command's. If a second click comes before the thread has changed, `Runs` finds the key used and does nothing.
If it comes later, its widget no longer exists. A deliberate second press is on a new widget, with a new key.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pptgraph.commands import MessageCommand
from pptgraph.errors import BusyError
from pptgraph.i18n import Phrase
from pptgraph.runs.view import ThreadView
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit, showing_errors


def control_key(view: ThreadView, name: str) -> str:
    """Return the key of the control of this name, for a thread that is not running. `page.css` knows its prefix."""
    return f"once-{name}-{view.thread.id}-{view.thread.updated}"


def send(
    visit: Visit, view: ThreadView, command: MessageCommand, key: str, on_accepted: Callable[[], None] | None = None
) -> None:
    """Submit the command, and draw the page anew. `on_accepted` erases the drafts that the command was made of.

    Raises InputError if the command is refused, and BusyError if the thread has been set to work meanwhile.
    """
    receipt = visit.runs.submit(visit.owner, view.thread.id, command, key)
    if not receipt.accepted:
        raise BusyError(Phrase("The deck is in progress; that message was not sent."))
    if on_accepted:
        on_accepted()
    st.rerun()


def command_button(visit: Visit, view: ThreadView, label: Phrase, command: MessageCommand, **style: Any) -> None:
    """Draw a button that sends the command. `style` is passed on to `st.button`."""
    key = control_key(view, command.type)
    if st.button(localize(label), key, **style):
        with showing_errors():
            send(visit, view, command, key)
