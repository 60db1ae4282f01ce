// What Streamlit calls on each run, once for each of the editor's three parts.

import { handleKey, slideBar } from "./commands.js";
import { element, focusKeeper, hint } from "./dom.js";
import { notices } from "./notices.js";
import { panel } from "./panel.js";
import { Session } from "./session.js";
import { stage } from "./stage.js";
import { strip } from "./strip.js";
import { historyBar, outputBar } from "./toolbar.js";
import { words } from "./words.js";

// By the thread's address. An editor that Streamlit takes off the page comes back as it was.
const editors = new Map();

export function mount({ data, parentElement, setTriggerValue }) {
  Object.assign(words, data.words);
  if (!editors.has(data.address)) editors.set(data.address, newEditor(data.address));
  const { session, parts, restoreFocus } = editors.get(data.address);
  const part = parts[data.part];
  const shown = parentElement.querySelector(".deck-editor");
  if (!shown) parentElement.append(part);
  else if (shown !== part) shown.replaceWith(part);
  if (data.part !== "workspace") return;
  if (shown !== part) restoreFocus();
  session.follow({ ...data.page, rerun: () => setTriggerValue("rerun", Date.now()) });
}

function newEditor(address) {
  const session = new Session(address);
  addEventListener("beforeunload", (event) => session.outbox.changes.length && event.preventDefault());
  const parts = { history: historyBar(session), output: outputBar(session), workspace: workspace(session) };
  return { session, parts, restoreFocus: focusKeeper(parts.workspace) };
}

function workspace(session) {
  const cost = hint("");
  const views = [strip, stage, slideBar, panel].map((view) => view(session));
  const desk = element("div", { class: "desk" }, views, cost);
  const attributes = { class: "deck-editor workspace", onkeydown: (event) => handleKey(session, event) };
  const root = element("section", { ...attributes, "aria-label": words.editor }, hint(words.loading));
  const messages = notices(session);
  session.watch(() => {
    if (!desk.parentElement) root.replaceChildren(desk, messages);
    cost.textContent = session.deck.cost;
  });
  session.onFailedStart = (message) => root.replaceChildren(hint(message));
  return root;
}
