// The deck on the whole screen.

import { indexAfterKey } from "./commands.js";
import { element, iconButton, openDialog } from "./dom.js";
import { words } from "./words.js";

const BACKWARD_SHARE_OF_WIDTH = 1 / 3;

export function present(session, parent) {
  const image = element("img", { draggable: "false" });
  const notes = element("p", { class: "spoken", dir: "auto", tabindex: "0", hidden: true });
  const position = element("span", { role: "status" });
  const toggleNotes = () => notes.toggleAttribute("hidden");

  async function go(index) {
    session.select(index);
    const { slide } = session;
    const drawing = await session.reporting(session.drawings.load(slide));
    if (!drawing || slide.id !== session.slide.id) return;
    Object.assign(image, { src: drawing.source, alt: slide.title });
    notes.textContent = slide.notes;
    position.textContent = `${session.index + 1} / ${session.deck.slides.length}`;
  }

  /** As in PowerPoint, hidden slides are passed over. */
  function step(by) {
    let index = session.index + by;
    while (session.deck.slides[index]?.is_hidden) index += by;
    if (session.deck.slides[index]) go(index);
  }

  function onkeydown(event) {
    const isSpace = event.key === " " && !event.target.closest("button");
    const index = isSpace ? session.index + 1 : indexAfterKey(event.key, session.index, session.deck.slides.length);
    if (event.key === "n") toggleNotes();
    if (index === undefined) return;
    event.preventDefault();
    if (Math.abs(index - session.index) === 1) step(index - session.index);
    else go(index);
  }

  image.addEventListener("click", (event) => step(event.clientX < innerWidth * BACKWARD_SHARE_OF_WIDTH ? -1 : 1));
  const controls = element(
    "div",
    { class: "controls" },
    position,
    iconButton(words.notes, "notes", toggleNotes),
    iconButton(words.close, "close", () => dialog.close()),
  );
  const screen = element("div", { class: "screen", tabindex: "-1", autofocus: true }, image, notes, controls);
  const dialog = openDialog(parent, { class: "presenting", "aria-label": words.present, onkeydown }, screen);
  screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
  // Where full screen is not allowed, as on an iPhone, the dialog still fills the window.
  screen.requestFullscreen?.().catch(() => null);
  go(session.index);
}
