// The thumbnails: choosing a slide, and dragging it to another place.

import { element, icon } from "./dom.js";
import { numbered, words } from "./words.js";

export function strip(session) {
  const root = element("div", { class: "strip", role: "listbox", "aria-label": words.slides });
  const thumbnails = new Map();
  let draggedId = null;
  let shownChoice = null;

  const indexOf = (id) => session.deck.slides.findIndex((slide) => slide.id === id);

  function markDropPlace(target, side) {
    for (const thumbnail of thumbnails.values()) thumbnail.dataset.drop = thumbnail === target ? side : "";
  }

  function newThumbnail(id) {
    const attributes = {
      class: "thumbnail",
      role: "option",
      onclick: () => session.select(indexOf(id)),
      ondragstart: (event) => {
        draggedId = id;
        event.dataTransfer.effectAllowed = "move";
      },
      ondragover: (event) => {
        if (draggedId === null || draggedId === id) return;
        event.preventDefault();
        markDropPlace(event.currentTarget, indexOf(id) > indexOf(draggedId) ? "after" : "before");
      },
      ondrop: (event) => {
        event.preventDefault();
        session.select(indexOf(draggedId));
        session.act({ type: "move", by: indexOf(id) - indexOf(draggedId) });
      },
      ondragend: () => {
        draggedId = null;
        markDropPlace(null);
      },
    };
    const image = element("img", { alt: "", draggable: "false" });
    return element("div", attributes, element("span", { class: "number" }), image, icon("lock"));
  }

  function update(thumbnail, slide, index) {
    const [number, image] = thumbnail.children;
    const source = session.drawings.of(slide)?.source;
    if (source && image.getAttribute("src") !== source) image.src = source;
    number.textContent = `${index + 1}${slide.has_unverified ? "†" : ""}`;
    const remarks = [slide.is_locked && words.locked, slide.has_unverified && words.has_unverified].filter(Boolean);
    thumbnail.ariaLabel = [`${numbered(words.slide, index + 1)}: ${slide.title}`, ...remarks].join(". ");
    thumbnail.ariaSelected = String(index === session.index);
    thumbnail.tabIndex = index === session.index ? 0 : -1;
    thumbnail.draggable = session.canEdit;
    thumbnail.classList.toggle("locked", slide.is_locked);
  }

  /** Only the strip is scrolled, never the page. */
  function reveal(thumbnail) {
    const [outer, inner] = [root.getBoundingClientRect(), thumbnail.getBoundingClientRect()];
    root.scrollLeft += Math.min(inner.left - outer.left, 0) + Math.max(inner.right - outer.right, 0);
    root.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
  }

  session.watch(() => {
    const hadFocus = root.contains(document.activeElement);
    for (const [id, thumbnail] of thumbnails) {
      if (indexOf(id) >= 0) continue;
      thumbnail.remove();
      thumbnails.delete(id);
    }
    session.deck.slides.forEach((slide, index) => {
      if (!thumbnails.has(slide.id)) thumbnails.set(slide.id, newThumbnail(slide.id));
      const thumbnail = thumbnails.get(slide.id);
      update(thumbnail, slide, index);
      if (root.children[index] !== thumbnail) root.insertBefore(thumbnail, root.children[index] ?? null);
    });
    const chosen = root.children[session.index];
    if (hadFocus) chosen.focus({ preventScroll: true });
    if (shownChoice !== session.index) reveal(chosen);
    shownChoice = session.index;
  });
  return root;
}
