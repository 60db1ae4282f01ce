// A chart's or a table's data, as a grid. Row 0 is the header.

import { button, element, hint, iconButton } from "../dom.js";
import { textEntry } from "../entry.js";
import { numbered, words } from "../words.js";

export function dataTab(session, drawing) {
  return drawing.grids.map((grid, index) => gridEditor(session, grid, index));
}

function gridEditor(session, grid, gridIndex) {
  const act = (action) => session.act({ grid: gridIndex, ...action });
  const canReshape = session.canEdit;
  const [header, ...bodyRows] = grid.rows;

  /** Enter goes down a column, as in a spreadsheet. */
  function moveOn(row, column) {
    return (entry, event) => {
      const below = event.key === "Enter" && table.rows[row + 1]?.cells[column]?.querySelector(".entry");
      if (below) {
        below.focus();
        getSelection().selectAllChildren(below);
      } else entry.blur();
    };
  }

  /** Cells that were copied from a spreadsheet fill the grid from this one on. */
  function pasteCells(event, row, column) {
    const lines = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "").split(/\r?\n/);
    const cells = lines.map((line) => line.split("\t"));
    if (cells.flat().length < 2 || !session.canEdit) return;
    event.preventDefault();
    document.activeElement.blur();
    act({ type: "cells", row, column, cells });
  }

  function cell(text, row, column) {
    if (grid.is_chart && row === 0 && column === 0) return element("td");
    const entry = textEntry(session, {
      target: `grid ${gridIndex} ${row} ${column}`,
      text,
      label: `${numbered(words.row, row + 1)}, ${numbered(words.column, column + 1)}`,
      actionFor: (typed) => ({ type: "cells", grid: gridIndex, row, column, cells: [[typed]] }),
      onDone: moveOn(row, column),
    });
    const isValue = grid.is_chart && column > 0;
    const made = element(row === 0 ? "th" : "td", { class: isValue && "value" }, entry);
    made.addEventListener("paste", (event) => pasteCells(event, row, column), { capture: true });
    return made;
  }

  function removal(axis, index, isPossible) {
    const label = numbered(axis === "row" ? words.remove_row : words.remove_column, index + 1);
    const remove = () => act({ type: "remove_line", axis, index });
    return element("td", { class: "removal" }, isPossible && iconButton(label, "close", remove));
  }

  const tableRow = (texts, row) => {
    const cells = texts.map((text, column) => cell(text, row, column));
    return element("tr", {}, cells, canReshape && removal("row", row, row > 0 && bodyRows.length > 1));
  };
  const columnRemovals = header.map((_, column) => removal("column", column, column > 0 && header.length > 2));
  const table = element(
    "table",
    { class: "cells", "aria-label": words.data },
    grid.rows.map(tableRow),
    canReshape && header.length > 2 && element("tr", {}, columnRemovals),
  );
  const additions = element(
    "div",
    { class: "controls" },
    button(words.add_row, "add", () => act({ type: "add_line", axis: "row" })),
    button(words.add_column, "add", () => act({ type: "add_line", axis: "column" })),
    hint(words.paste_hint),
  );
  return element("div", { class: "grid-editor" }, table, canReshape && additions);
}
