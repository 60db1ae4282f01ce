// Between a deck's rich text and editable nodes. The notation is that of `pptgraph/richtext.py`.

import { element } from "./dom.js";

const NAMES = "(?:b|i|code|sub|sup|math|a|blank)";
const TAG_REST = `/?${NAMES}(?: href="[^"<>]*")?>`;
const BEFORE_A_TAG = `(?=(?:(?:amp;)*lt;)?${TAG_REST})`;
const ELEMENT = new RegExp(`<(${NAMES})(?: href="([^"<>]*)")?>(.{0,2000}?)</\\1>`, "gs");
const TO_ESCAPE = new RegExp(`(?:<|&(?=(?:amp;)*lt;))${BEFORE_A_TAG}`, "g");
const ESCAPED = new RegExp(`&(?:lt;|amp;(?=(?:amp;)*lt;))${BEFORE_A_TAG}`, "g");
const SAME_IN_HTML = ["b", "i", "code", "sub", "sup"];

export function nodesOf(richText) {
  const nodes = [];
  let position = 0;
  for (const match of richText.matchAll(ELEMENT)) {
    const [whole, name, address, inside] = match;
    nodes.push(unescaped(richText.slice(position, match.index)));
    // A link or a formula is only marked as one, so it leads nowhere while it is edited.
    const tag = SAME_IN_HTML.includes(name) ? name : "span";
    const children = name === "math" ? unescaped(inside) : nodesOf(inside);
    const blank = name === "blank" && /^[[［【]/.test(inside) ? inside : undefined;
    nodes.push(element(tag, { "data-tag": name, "data-address": address, "data-blank": blank }, children));
    position = match.index + whole.length;
  }
  return [...nodes, unescaped(richText.slice(position))];
}

export function richTextOf(parent) {
  parent.normalize();
  return [...parent.childNodes].map(written).join("");
}

function written(node) {
  if (node.nodeType === Node.TEXT_NODE) return escaped(node.data);
  if (node.localName === "br") return "\n";
  const name = SAME_IN_HTML.includes(node.localName) ? node.localName : node.dataset.tag;
  const inside = richTextOf(node);
  if (!name || !inside) return inside;
  // A blank keeps its mark only as far as it has not been typed over.
  if (name === "blank") return node.dataset.blank ? inside.replace(node.dataset.blank, asBlank) : inside;
  const address = node.dataset.address === undefined ? "" : ` href="${node.dataset.address}"`;
  return `<${name}${address}>${inside}</${name}>`;
}

function asBlank(text) {
  return `<blank>${text}</blank>`;
}

/** Takes the highlight off each blank that has been typed over. */
export function unmarkFilledBlanks(parent) {
  for (const node of parent.querySelectorAll("[data-blank]")) {
    node.classList.toggle("filled", !node.textContent.includes(unescaped(node.dataset.blank)));
  }
}

function escaped(text) {
  return text.replace(TO_ESCAPE, (sign) => (sign === "<" ? "&lt;" : "&amp;"));
}

function unescaped(text) {
  return text.replace(ESCAPED, (entity) => (entity === "&lt;" ? "<" : "&"));
}
