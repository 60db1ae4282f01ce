// What can be done to the chosen slide: the buttons under it, and the keys.

import { button, element, iconButton, isTextEntry, refill, whenChanged } from "./dom.js";
import { words } from "./words.js";

const NEW_SLIDE_ICONS = { bullets: "list", table: "table", column: "bar_chart", section: "title" };
const STEPS = { ArrowLeft: -1, ArrowUp: -1, PageUp: -1, ArrowRight: 1, ArrowDown: 1, PageDown: 1 };

/** The slide that a key leads to from this one, or undefined. */
export function indexAfterKey(key, index, count) {
  if (key in STEPS) return index + STEPS[key];
  return { Home: 0, End: count - 1 }[key];
}

export function slideBar(session) {
  const root = element("div", { class: "slide-bar" });
  const draw = whenChanged(() => {
    const { index, slide, deck } = session;
    const [isFirst, isLast] = [index === 0, index === deck.slides.length - 1];
    const step = (label, iconName, by, disabled) => {
      return iconButton(label, iconName, null, { disabled, onclick: () => session.select(session.index + by) });
    };
    const command = (label, keys, iconName, action, attributes = {}) => {
      const title = keys ? `${label} (${keys})` : label;
      return iconButton(label, iconName, () => session.act(action), { title, ...attributes });
    };
    const lock = { type: "lock", is_locked: !slide.is_locked };
    refill(
      root,
      step(words.previous, "chevron_left", -1, isFirst),
      element("span", { class: "position" }, `${index + 1} / ${deck.slides.length}`),
      step(words.next, "chevron_right", 1, isLast),
      element("span", { class: "spring" }),
      session.canEdit && [
        ...insertMenu(session),
        command(words.duplicate, "Ctrl+D", "content_copy", { type: "duplicate" }),
        command(words.move_earlier, "Alt+↑", "arrow_upward", { type: "move", by: -1 }, { disabled: isFirst }),
        command(words.move_later, "Alt+↓", "arrow_downward", { type: "move", by: 1 }, { disabled: isLast }),
        command(words.lock, "", slide.is_locked ? "lock" : "lock_open", lock, { "aria-pressed": `${slide.is_locked}` }),
        command(words.delete, "Delete", "delete", { type: "delete" }, { disabled: isFirst && isLast }),
      ],
    );
  });
  session.watch(() => draw(session.index, session.deck.slides.length, session.slide.is_locked, session.canEdit));
  return root;
}

function insertMenu(session) {
  const menu = element("div", { class: "menu", popover: true });
  for (const [kind, iconName] of Object.entries(NEW_SLIDE_ICONS)) {
    const insert = () => {
      menu.hidePopover();
      session.act({ type: "insert", kind });
    };
    menu.append(button(words[`new_${kind}`], iconName, insert));
  }
  const opener = iconButton(words.insert, "add", () => {
    const { left, top } = opener.getBoundingClientRect();
    Object.assign(menu.style, { left: `${left}px`, bottom: `${innerHeight - top}px` });
  });
  opener.popoverTargetElement = menu;
  return [opener, menu];
}

export function handleKey(session, event) {
  if (event.defaultPrevented || isTextEntry(event.target) || event.target.closest("dialog, .panel")) return;
  const command = editingCommand(session, event) ?? choosingCommand(session, event);
  if (!command) return;
  event.preventDefault();
  command();
}

function editingCommand(session, { key, altKey, ctrlKey, metaKey, shiftKey, repeat, target }) {
  if (!session.canEdit) return null;
  const once = (command) => () => repeat || command();
  const acting = (action) => once(() => session.act(action));
  const hasControl = (ctrlKey || metaKey) && !shiftKey;
  if (hasControl && key === "z") return once(() => session.restore());
  if (hasControl && key === "d") return acting({ type: "duplicate" });
  if (altKey && key in STEPS) return acting({ type: "move", by: STEPS[key] });
  if (!target.closest(".strip")) return null;
  if (key === "Delete" || key === "Backspace") return acting({ type: "delete" });
  return key === "Enter" ? acting({ type: "insert" }) : null;
}

function choosingCommand(session, { key, altKey, target }) {
  const index = indexAfterKey(key, session.index, session.deck.slides.length);
  if (index === undefined || altKey) return null;
  return () => {
    // The buttons on this slide are about to go, and the focus must not go with them.
    target.closest(".stage")?.focus();
    session.select(index);
  };
}
