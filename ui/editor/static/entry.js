// A box to type rich text into. Each keystroke goes to the outbox, and leaving the box saves it.

import { element } from "./dom.js";
import { nodesOf, richTextOf, unmarkFilledBlanks } from "./richtext.js";

/** `target` names the text among all of the slide's, and `actionFor(text)` is the action that saves it. */
export function textEntry(session, { target, text, label, actionFor, onDone = (entry) => entry.blur() }) {
  const { outbox, anchor } = session;
  const name = `${anchor.slide} ${target}`;
  let textOnFocus = outbox.typedText(name) ?? text;
  const entry = element("div", { class: "entry", role: "textbox", "aria-label": label, dir: "auto" });
  entry.append(...nodesOf(textOnFocus));
  entry.dataset.focus = name;
  entry.tabIndex = 0;
  if (!session.canEdit) {
    entry.ariaReadOnly = "true";
    return entry;
  }

  function cancelTyping() {
    outbox.inState("typing").forEach((change) => change.target === name && outbox.discard(change));
  }

  function noteTyping() {
    unmarkFilledBlanks(entry);
    const typed = richTextOf(entry).trim();
    const hasEarlierChange = outbox.changes.some((old) => old.target === name && old.state !== "typing");
    if (typed === textOnFocus && !hasEarlierChange) cancelTyping();
    else outbox.type({ ...anchor, target: name, text: typed, action: actionFor(typed) });
  }

  entry.contentEditable = "true";
  entry.addEventListener("focus", () => (textOnFocus = richTextOf(entry).trim()));
  entry.addEventListener("input", noteTyping);
  entry.addEventListener("blur", () => outbox.commit());
  entry.addEventListener("paste", pasteAsPlainText);
  entry.addEventListener("drop", (event) => event.preventDefault());
  entry.addEventListener("keydown", (event) => {
    // While Chinese is being composed, these keys belong to the input method.
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") {
      entry.replaceChildren(...nodesOf(textOnFocus));
      noteTyping();
    }
    onDone(entry, event);
  });
  return entry;
}

function pasteAsPlainText(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  document.execCommand("insertText", false, event.clipboardData.getData("text/plain").replace(/\s*\n\s*/g, " "));
}

export function fieldTarget(field) {
  return `field ${field.path.join(".")}`;
}

/** An entry for one of the slide's own texts. */
export function fieldEntry(session, field, onDone) {
  const actionFor = (text) => ({ type: "text", path: field.path, text });
  return textEntry(session, { target: fieldTarget(field), text: field.text, label: field.label, actionFor, onDone });
}
