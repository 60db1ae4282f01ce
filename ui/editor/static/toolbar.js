// The two ends of the toolbar, between which Streamlit draws its menus.

import { request } from "./api.js";
import { compare } from "./compare.js";
import { button, element, iconButton, refill, whenChanged } from "./dom.js";
import { present } from "./present.js";
import { words } from "./words.js";

export function historyBar(session) {
  const root = element("div", { class: "deck-editor toolbar" });
  const controls = element("div", { class: "controls" });
  const status = element("span", { class: "status", role: "status" });
  root.append(controls, status);

  const draw = whenChanged(() => {
    const { deck, page } = session;
    const options = deck.versions.map((label, index) => {
      return element("option", { value: index + 1, selected: index + 1 === deck.version }, label);
    });
    const onchange = async ({ target: { value } }) => {
      await session.outbox.commit();
      await session.show(value);
    };
    const canRestore = page.is_open && !session.canEdit;
    refill(
      controls,
      iconButton(words.undo, "undo", () => session.restore(), { disabled: !session.canEdit || !deck.can_undo }),
      element("select", { "aria-label": words.version, "data-focus": "version", onchange }, options.reverse()),
      iconButton(words.compare, "compare", () => compare(session, root), { disabled: options.length < 2 }),
      canRestore && button(words.restore, "history", () => session.restore(deck.version)),
    );
  });
  session.watch(() => {
    draw(session.deck.version, session.deck.versions.length, session.canEdit, session.page.is_open);
    const text = statusOf(session.outbox);
    if (status.textContent !== text) status.textContent = text;
  });
  return root;
}

function statusOf(outbox) {
  if (outbox.inState("waiting", "sending").length) return words.saving;
  if (outbox.inState("refused").length) return words.not_saved;
  return outbox.inState("typing").length ? words.editing : words.saved;
}

export function outputBar(session) {
  const root = element("div", { class: "deck-editor toolbar" });

  function downloadButton(label, iconName, format, attributes) {
    const onPress = async ({ currentTarget: pressed }) => {
      if (pressed.ariaBusy === "true") return;
      pressed.ariaBusy = "true";
      await session.reporting(download(session, format));
      pressed.ariaBusy = "false";
    };
    return button(label, iconName, onPress, attributes);
  }

  const draw = whenChanged(() => {
    refill(
      root,
      iconButton(words.present, "slideshow", () => present(session, root)),
      session.deck.has_office && downloadButton(words.pdf, null, "pdf"),
      downloadButton(words.download, "download", "pptx", { class: "primary" }),
    );
  });
  session.watch(() => draw(session.deck.has_office));
  return root;
}

/** The file holds all that was typed. If some of that cannot be saved, its notice shows instead. */
async function download(session, format) {
  session.set({ problem: "" });
  if (!(await session.outbox.commit())) return;
  const { address, file_stem } = session.deck;
  const file = await (await request(`${address}/deck.${format}`)).blob();
  const link = element("a", { href: URL.createObjectURL(file), download: `${file_stem}.${format}` });
  link.click();
  URL.revokeObjectURL(link.href);
  // LibreOffice has just drawn the deck, so any exact picture that failed before is there now.
  if (format === "pdf") session.drawings.loadAll(session.deck);
}
