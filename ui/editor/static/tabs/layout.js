// The slide in each of its other arrangements and chart forms, and its pictures.

import { getJson } from "../api.js";
import { button, element, hint, svgAddress } from "../dom.js";
import { choosePicture } from "../pictures.js";
import { words } from "../words.js";

export async function layoutTab(session, drawing) {
  const { anchor, slide } = session;
  const alternatives = await getJson(`${slide.address}/alternatives`);

  const choice = ({ label, operation, svg }) => {
    const action = { type: "alternative", operation_json: operation };
    const made = button(label, null, () => session.outbox.add({ ...anchor, action }));
    made.prepend(element("img", { src: svgAddress(svg), alt: "" }));
    return made;
  };
  const pictureButton = (picture) => button(picture.label, "image", () => choosePicture(session, picture));
  return [
    alternatives.length ? element("div", { class: "choices" }, alternatives.map(choice)) : hint(words.no_alternative),
    element("div", { class: "controls" }, drawing.pictures.map(pictureButton)),
  ];
}
