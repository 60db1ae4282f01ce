// The tabs under the slide.

import { indexAfterKey } from "./commands.js";
import { element, hint, isTextEntry, refill, whenChanged } from "./dom.js";
import { askTab } from "./tabs/ask.js";
import { dataTab } from "./tabs/data.js";
import { layoutTab } from "./tabs/layout.js";
import { changesTab, checkTab, filesTab } from "./tabs/report.js";
import { sourcesTab } from "./tabs/sources.js";
import { notesTab, textTab } from "./tabs/texts.js";
import { words } from "./words.js";

// `content(session, drawing)` gives a tab's elements, or a promise of them.
const TABS = [
  { name: "notes", content: notesTab },
  { name: "text", content: textTab },
  { name: "data", content: dataTab, isShown: (session, drawing) => drawing?.grids.length },
  { name: "layout", content: layoutTab, isShown: (session) => session.canEdit },
  { name: "sources", content: sourcesTab },
  { name: "ask", content: askTab, isShown: (session) => session.canEdit },
  { name: "check", content: checkTab, isOfDeck: true },
  { name: "files", content: filesTab, isOfDeck: true },
  { name: "changes", content: changesTab, isOfDeck: true, isShown: (session) => session.deck.has_changes },
];

export function panel(session) {
  const tabList = element("div", { role: "tablist", "aria-label": words.details, onkeydown: chooseByKey });
  const body = element("div", { role: "tabpanel", tabindex: "0", onfocusout: () => setTimeout(update) });
  let tabs = [];
  let chosen;
  let drawn = {};

  function chooseByKey(event) {
    const tab = tabs[indexAfterKey(event.key, tabs.indexOf(chosen), tabs.length)];
    if (!tab) return;
    event.preventDefault();
    tabList.children[tabs.indexOf(tab)].focus();
    session.set({ tab: tab.name });
  }

  const drawTabs = whenChanged(() => {
    const tabButton = (tab) => {
      const state = { "aria-selected": String(tab === chosen), tabindex: tab === chosen ? "0" : "-1" };
      const onclick = () => session.set({ tab: tab.name, pointedPath: null });
      const attributes = { role: "tab", "data-focus": tab.name, class: tab.isOfDeck && "of-deck", onclick };
      return element("button", { ...attributes, ...state }, words[tab.name]);
    };
    refill(tabList, tabs.map(tabButton));
  });

  /** The box that the user is in is left alone, unless it shows what another tab has since changed. */
  function isInUse() {
    if (!body.contains(document.activeElement)) return false;
    if (session.outbox.inState("typing").length) return true;
    return isTextEntry(document.activeElement) && session.outbox.descendantOf(drawn.version) >= session.deck.version;
  }

  async function drawBody(wanted, drawing) {
    const isSameSubject = wanted.subject === drawn.subject;
    drawn = wanted;
    body.ariaLabel = words[chosen.name];
    let content = drawing ? chosen.content(session, drawing) : [];
    if (content instanceof Promise) {
      if (!isSameSubject) refill(body, hint(words.loading));
      body.ariaBusy = "true";
      content = await content.catch((error) => hint(error.message));
    }
    if (drawn !== wanted) return;
    body.ariaBusy = "false";
    refill(body, content);
  }

  function update() {
    const drawing = session.drawings.of(session.slide);
    tabs = TABS.filter((tab) => !tab.isShown || tab.isShown(session, drawing));
    chosen = tabs.find((tab) => tab.name === session.tab) ?? tabs[0];
    drawTabs(chosen.name, ...tabs.map((tab) => tab.name));

    const subject = `${chosen.name} ${chosen.isOfDeck ? "" : session.slide.id}`;
    const { version } = session.deck;
    const refusedKeys = session.outbox.inState("refused").map((change) => change.key);
    const state = JSON.stringify([version, Boolean(drawing), session.canEdit, session.pointedPath, refusedKeys]);
    const isOutdated = subject !== drawn.subject || (state !== drawn.state && !isInUse());
    if (isOutdated) drawBody({ subject, state, version }, drawing);
  }

  session.watch(update);
  return element("div", { class: "panel" }, tabList, body);
}
