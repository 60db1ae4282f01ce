// The speaker's notes, and every text of the slide as a list.

import { element, hint, iconButton } from "../dom.js";
import { fieldEntry } from "../entry.js";
import { words } from "../words.js";

export function notesTab(session) {
  const { anchor, outbox } = session;
  const target = `${anchor.slide} notes`;
  const attributes = {
    "aria-label": words.notes,
    "data-focus": target,
    dir: "auto",
    placeholder: session.canEdit && words.notes_hint,
    readonly: !session.canEdit,
    oninput: ({ target: { value: text } }) => outbox.type({ ...anchor, target, text, action: { type: "notes", text } }),
    onblur: () => outbox.commit(),
  };
  return element("textarea", attributes, outbox.typedText(target) ?? session.slide.notes);
}

export function textTab(session, drawing) {
  const row = (field) => {
    const addEntry = () => session.act({ type: "add_entry", path: field.path });
    const attributes = { "data-focus": `add ${field.path}` };
    const adder = session.canEdit && field.can_add_after && iconButton(words.add_entry, "add", addEntry, attributes);
    return [hint(field.label), fieldEntry(session, field), adder];
  };
  return element("div", { class: "fields" }, drawing.fields.filter((field) => !field.is_cell).flatMap(row));
}
