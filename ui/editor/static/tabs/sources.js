// The slide's figures, each with its passage or its rows and working; and the sources that the slide cites.

import { getJson } from "../api.js";
import { button, element, hint, refill } from "../dom.js";
import { words } from "../words.js";

const CHARACTERS_AROUND_A_FIGURE = 260;

export async function sourcesTab(session) {
  const pointed = String(session.pointedPath);
  const { figures, sources } = await getJson(`${session.slide.address}/evidence`);
  const first = figures.find((figure) => String(figure.path) === pointed) ?? figures[0];
  return [first && figureList(figures, first), sources.length ? sources.map(source) : hint(words.no_source)];
}

function figureList(figures, first) {
  const evidence = element("div", { class: "evidence", "aria-live": "polite" });
  const chips = figures.map((figure, index) => {
    const attributes = { class: figure.is_unverified && "unverified", "data-focus": `figure ${index}` };
    return button(figure.is_unverified ? `${figure.text}†` : figure.text, null, () => choose(figure), attributes);
  });

  function choose(figure) {
    chips.forEach((chip, index) => (chip.ariaPressed = String(figures[index] === figure)));
    const { is_unverified, excerpt, working } = figure;
    refill(
      evidence,
      is_unverified && element("p", { class: "warning" }, words.not_found),
      excerpt && passage(excerpt),
      working && calculation(working),
      !(is_unverified || excerpt || working) && hint(words.own_figure),
    );
  }

  choose(first);
  const group = element("div", { class: "chips", role: "group", "aria-label": words.figures }, chips);
  return element("div", {}, group, evidence);
}

function passage({ source, place, before, marked, after }) {
  const most = CHARACTERS_AROUND_A_FIGURE;
  const start = before.length > most ? `…${before.slice(-most)}` : before;
  const end = marked && after.length > most ? `${after.slice(0, most)}…` : after;
  const quotation = element("blockquote", { dir: "auto" }, start, marked && element("mark", {}, marked), end);
  return [quotation, hint([source, place].filter(Boolean).join(" · "))];
}

function calculation({ source, method, sum, sql, rows, cell }) {
  const tableRow = (texts, row) => {
    const shown = (text, column) => (String([row, column]) === String(cell) ? element("mark", {}, text) : text);
    const tag = row === 0 ? "th" : "td";
    const tableCell = (text, column) => element(tag, { class: column > 0 && "value" }, shown(text, column));
    return element("tr", {}, texts.map(tableCell));
  };
  return [
    sum && element("p", {}, element("b", {}, sum)),
    hint([source, method].filter(Boolean).join(" · ")),
    rows.length > 0 && element("table", { class: "rows" }, rows.map(tableRow)),
    sql && element("details", {}, element("summary", {}, words.query), element("code", {}, sql)),
  ];
}

function source({ title, site, link, quotes }) {
  const isWebLink = /^https?:\/\//i.test(link);
  const opener = isWebLink && element("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, site);
  return element("div", { class: "item" }, element("p", {}, element("b", {}, title), " ", opener), quotes.map(hint));
}
