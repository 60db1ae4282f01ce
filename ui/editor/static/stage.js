// The chosen slide, large. A button lies over each text, chart and picture, and a text is typed in its place.

import { element, refill, whenChanged } from "./dom.js";
import { fieldEntry, fieldTarget } from "./entry.js";
import { letter, place } from "./lettering.js";
import { choosePicture } from "./pictures.js";
import { nodesOf } from "./richtext.js";
import { numbered, words } from "./words.js";

export function stage(session) {
  const image = element("img", { draggable: "false" });
  const unsaved = element("div", { "aria-hidden": "true" });
  const spots = element("div");
  const root = element("div", { class: "stage", role: "group", tabindex: "-1" }, image, unsaved, spots);
  let drawing;

  function spot(label, box, onclick, kind) {
    const attributes = { type: "button", class: `spot ${kind}`, "aria-label": label, "data-focus": label, onclick };
    return place(element("button", attributes), box, drawing);
  }

  function textSpot(field) {
    const made = spot(`${field.label}: ${field.plain}`, field.box, (event) => openText(field, event), "text");
    made.dataset.focus = fieldTarget(field);
    // A heading that runs into its text lies within the box of that text.
    made.style.zIndex = field.box[3] < 1.5 * field.lettering.size ? 2 : 1;
    return made;
  }

  function pictureSpot(picture) {
    const made = spot(picture.label, picture.box, () => choosePicture(session, picture), "picture");
    made.append(element("span", {}, words.replace_picture));
    return made;
  }

  function openText(field, click) {
    if (field.has_figures) session.set({ tab: "sources", pointedPath: field.path });
    if (!session.canEdit) return;
    const backToSpot = () => spots.querySelector(`[data-focus="${fieldTarget(field)}"]`) ?? root;
    const entry = fieldEntry(session, field, (_entry, key) => {
      backToSpot().focus();
      if (key.shiftKey && field.can_add_after) session.act({ type: "add_entry", path: field.path });
    });
    // It also blurs when the window does, and when the editor is taken off the page. The user comes back to it then.
    const closeIfLeft = () => entry.isConnected && document.activeElement !== entry && entry.remove();
    entry.addEventListener("blur", () => queueMicrotask(closeIfLeft));
    root.querySelector(".entry")?.remove();
    root.append(letter(entry, field, drawing, image));
    entry.focus();
    putCaret(entry, click);
  }

  const drawSpots = whenChanged(() => {
    if (!drawing) return refill(spots);
    const placed = (things) => things.filter((thing) => thing.box);
    const showData = () => session.set({ tab: "data" });
    refill(
      spots,
      drawing.data_boxes.map((box) => spot(words.edit_data, box, showData, "data")),
      session.canEdit && placed(drawing.pictures).map(pictureSpot),
      placed(drawing.fields).map(textSpot),
    );
  });

  /** What is being saved stays in sight until the slide is drawn with it. */
  function drawUnsaved() {
    const saving = session.outbox.inState("waiting", "sending");
    const patches = (drawing?.fields ?? []).map((field) => {
      const change = saving.findLast(({ target }) => target === `${session.slide.id} ${fieldTarget(field)}`);
      if (!change || !field.box) return null;
      return letter(element("div", { class: "patch", dir: "auto" }, nodesOf(change.text)), field, drawing, image);
    });
    refill(unsaved, patches);
  }

  session.watch(() => {
    drawing = session.drawings.of(session.slide);
    root.ariaLabel = numbered(words.slide, session.index + 1);
    root.ariaBusy = String(!drawing);
    root.classList.toggle("editable", session.canEdit);
    image.alt = session.slide.title;
    if (drawing) root.style.setProperty("--ratio", drawing.width / drawing.height);
    if (drawing && image.getAttribute("src") !== drawing.source) image.src = drawing.source;
    drawSpots(session.slide.identity, Boolean(drawing), session.canEdit);
    drawUnsaved();
  });
  return root;
}

/** Where the user clicked, or else at the end. */
function putCaret(entry, click) {
  const position = click.detail ? document.caretPositionFromPoint?.(click.clientX, click.clientY) : null;
  if (position && entry.contains(position.offsetNode)) getSelection().collapse(position.offsetNode, position.offset);
  else getSelection().collapse(entry, entry.childNodes.length);
}
