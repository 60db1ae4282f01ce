// A message to the assistant about the chosen slide. This is the one tab that calls a model.

import { element, hint } from "../dom.js";
import { words } from "../words.js";

export function askTab(session) {
  if (session.slide.is_locked) return hint(words.locked_hint);
  const draftKey = `request ${session.address} ${session.slide.id}`;
  const input = element("input", {
    "aria-label": words.ask_label,
    "data-focus": "request",
    placeholder: words.ask_hint,
    value: sessionStorage.getItem(draftKey),
    oninput: () => sessionStorage.setItem(draftKey, input.value),
  });

  function onsubmit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    session.outbox.add({ ...session.anchor, text, action: { type: "ask", text } });
    input.value = "";
    sessionStorage.removeItem(draftKey);
  }

  return element("form", { onsubmit }, input, element("button", { class: "primary" }, words.apply));
}
