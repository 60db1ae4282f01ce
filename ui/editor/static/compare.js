// Two versions side by side, slide by slide.

import { element, hint, iconButton, openDialog, refill } from "./dom.js";
import { numbered, words } from "./words.js";

export function compare(session, parent) {
  const { version, versions } = session.deck;
  const rows = element("div", { class: "pairs", tabindex: "0", role: "group", "aria-label": words.slides });
  const showsAll = element("input", { type: "checkbox" });
  const choices = [
    versionChoice(words.left_version, Math.max(version - 1, 1)),
    versionChoice(words.right_version, version > 1 ? version : versions.length),
  ];
  let drawCount = 0;

  function versionChoice(name, chosen) {
    const options = versions.map((label, index) => {
      return element("option", { value: index + 1, selected: index + 1 === chosen }, label);
    });
    return element("select", { "aria-label": name }, options.reverse());
  }

  function side(deck, slide) {
    if (!slide) return element("div", { class: "absent" }, words.absent);
    const image = element("img", { alt: slide.title });
    session.reporting(session.drawings.load(slide).then((drawing) => (image.src = drawing.source)));
    const caption = element("figcaption", {}, numbered(words.slide, deck.slides.indexOf(slide) + 1));
    return element("figure", {}, image, caption, element("p", { class: "hint spoken", dir: "auto" }, slide.notes));
  }

  async function draw() {
    const turn = ++drawCount;
    const [left, right] = await Promise.all(choices.map((choice) => session.fetchDeck(choice.value)));
    if (turn !== drawCount) return;
    const shown = paired(left.slides, right.slides).filter((pair) => showsAll.checked || pair.differs);
    const pairRow = ({ before, after }) => {
      const classes = before?.notes === after?.notes || !before || !after ? "pair" : "pair with-notes";
      return element("div", { class: classes }, side(left, before), side(right, after));
    };
    refill(rows, shown.length ? shown.map(pairRow) : hint(words.no_difference));
  }

  const heading = element(
    "div",
    { class: "heading" },
    element("h2", {}, words.compare),
    element("label", {}, showsAll, words.show_unchanged),
    iconButton(words.close, "close", () => dialog.close()),
  );
  const attributes = { class: "comparing", "aria-label": words.compare, onchange: () => session.reporting(draw()) };
  const dialog = openDialog(parent, attributes, heading, element("div", { class: "pair" }, choices), rows);
  session.reporting(draw());
}

/** The slides in the right-hand order, with each that only the left has at its old place. */
function paired(left, right) {
  const counterpart = (slide, others) => others.find((other) => other.id === slide.id);
  const keptInOldOrder = left.filter((slide) => counterpart(slide, right));
  const keptInNewOrder = right.filter((slide) => counterpart(slide, left));
  const pairs = right.map((after) => {
    const before = counterpart(after, left);
    const hasMoved = keptInOldOrder.indexOf(before) !== keptInNewOrder.indexOf(after);
    return { before, after, differs: before?.content !== after.content || hasMoved };
  });
  left.forEach((before, index) => counterpart(before, right) || pairs.splice(index, 0, { before, differs: true }));
  return pairs;
}
