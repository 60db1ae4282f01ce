// The outline's rows: slides, under the headings of their chapters. The list on the screen is the value.

function withNumber(text, number) {
  return text.replace("{number}", number);
}

class OutlineControl {
  constructor(root, data) {
    this.data = data;
    this.partsByRow = new WeakMap();
    this.list = element("ol", { className: "draft-rows" });
    this.announcement = element("div", { className: "draft-unseen", role: "status" });
    this.synced = new SyncedValue(root, data.key, (outline) => this.draw(outline));
    const quiet = { className: "draft-button" };
    const actions = element(
      "div",
      { className: "draft-actions" },
      button(quiet, () => this.add(this.data.newSlideKind), icon("add"), data.words.addSlide),
      button(quiet, () => this.add(this.data.newHeadingKind), icon("add"), data.words.addChapter),
    );
    root.append(this.synced.notice, this.list, actions, this.announcement);
  }

  update(streamlit) {
    this.data = streamlit.data;
    this.synced.update(streamlit);
  }

  draw({ planned, rows }) {
    this.planned = planned;
    this.list.replaceChildren(...rows.map((row) => this.makeRow(row)));
    this.renumber();
  }

  makeRow({ id, title, kind }) {
    const row = element("li", { className: "draft-row" });
    const parts = {
      id,
      handle: element("button", { type: "button", className: "draft-icon-button draft-handle" }, icon("grip")),
      number: element("span", { className: "draft-number", ariaHidden: "true" }),
      title: element("input", { className: "draft-field draft-title", value: title, oninput: () => this.save() }),
      kind: this.kindMenu(kind),
      removal: button({ className: "draft-icon-button" }, () => this.remove(row), icon("close")),
    };
    this.partsByRow.set(row, parts);
    makeDraggable(row, parts.handle, () => {
      this.save();
      this.announcement.textContent = parts.title.ariaLabel;
    });
    row.append(parts.handle, parts.number, parts.title, parts.kind, parts.removal);
    return row;
  }

  // A heading can only become the other kind of heading.
  kindMenu(chosen) {
    const { kinds, headingKinds, unavailableKinds } = this.data;
    const allowed = Object.keys(kinds).filter((kind) => !headingKinds.includes(chosen) || headingKinds.includes(kind));
    // A block and its first form may have one name.
    const offered = allowed.filter((kind) => kind === [chosen, ...allowed].find((other) => kinds[other] === kinds[kind]));
    const options = offered.map((kind) =>
      element("option", { value: kind, selected: kind === chosen, disabled: unavailableKinds.includes(kind) }, kinds[kind]),
    );
    return element("select", { className: "draft-field draft-kind", onchange: () => this.save(0) }, ...options);
  }

  // A new row goes before the slides that end the deck.
  add(kind) {
    const row = this.makeRow({ id: `new-${randomId()}`, title: "", kind });
    const isEnding = (other) => this.data.endingKinds.includes(this.partsByRow.get(other).kind.value);
    this.list.insertBefore(row, [...this.list.children].find(isEnding) ?? null);
    this.save();
    this.partsByRow.get(row).title.focus();
  }

  remove(row) {
    const neighbour = row.nextElementSibling ?? row.previousElementSibling;
    row.remove();
    this.partsByRow.get(neighbour)?.handle.focus();
    this.save(0);
  }

  save(pauseMs) {
    this.renumber();
    const rows = [...this.list.children].map((row) => {
      const { id, title, kind } = this.partsByRow.get(row);
      return { id, title: title.value, kind: kind.value };
    });
    this.synced.edit({ planned: this.planned, rows }, pauseMs);
  }

  renumber() {
    const { headingKinds, labelKind, outerKinds, words } = this.data;
    let slideCount = 0;
    let chapterCount = 0;
    for (const row of this.list.children) {
      const parts = this.partsByRow.get(row);
      const kind = parts.kind.value;
      const isHeading = headingKinds.includes(kind);
      const isSlide = kind !== labelKind;
      if (isHeading) chapterCount += 1;
      if (isSlide) slideCount += 1;
      row.classList.toggle("draft-heading", isHeading);
      row.classList.toggle("draft-in-chapter", chapterCount > 0 && !isHeading && !outerKinds.includes(kind));
      parts.number.textContent = isSlide ? slideCount : "";
      for (const [part, label] of Object.entries(isSlide ? words.slide : words.chapter)) {
        parts[part].ariaLabel = withNumber(label, isSlide ? slideCount : chapterCount);
      }
    }
  }
}
