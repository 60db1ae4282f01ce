// About the whole deck: the check's findings, the files, and what a refresh changed. Each leads to its slides.

import { getJson } from "../api.js";
import { button, element, hint } from "../dom.js";
import { numbered, words } from "../words.js";

function slideLink(session, number) {
  return button(numbered(words.slide, number), null, () => session.select(number - 1), { class: "link" });
}

function item(...children) {
  return element("div", { class: "item" }, ...children);
}

function warning(text) {
  return element("p", { class: "warning" }, text);
}

export async function checkTab(session) {
  const findings = await getJson(`${session.deck.address}/findings`);
  const row = (finding) => {
    const heading = element("p", {}, slideLink(session, finding.slide), element("b", {}, finding.words));
    return item(heading, hint(finding.problem));
  };
  return findings.length ? findings.map(row) : hint(words.no_findings);
}

export async function filesTab(session) {
  const files = await getJson(`${session.deck.address}/files`);
  const row = ({ name, warnings, slides }) => {
    const links = slides.map((number) => slideLink(session, number));
    const use = slides.length ? element("p", { class: "hint" }, `${words.used_on} `, links) : warning(words.unused);
    return item(element("b", {}, name), use, warnings.map(warning));
  };
  return files.length ? files.map(row) : hint(words.no_files);
}

export async function changesTab(session) {
  const { files, columns, slides } = await getJson(`${session.deck.address}/refresh`);
  const row = (slide) => {
    return item(
      element("p", {}, slide.number && slideLink(session, slide.number), element("b", {}, slide.old_title)),
      [...slide.figures, ...slide.wording].map(oldAndNew),
      slide.rewritten_because && hint(`${words.rewritten} ${slide.rewritten_because}`),
      slide.flags.map((flag) => warning(`${words.left_as_it_was} ${flag}`)),
    );
  };
  const renamed = [...files, ...columns].filter((name) => name.old !== name.new);
  const rows = slides.length ? slides.map(row) : hint(words.no_changes);
  return [renamed.length > 0 && item(renamed.map(oldAndNew)), rows];
}

function oldAndNew({ label, old, new: now }) {
  return element("p", {}, label && `${label}: `, element("del", {}, old || "–"), " → ", element("ins", {}, now || "–"));
}
