// Making elements. A string always becomes a text node, so nothing from a deck is ever read as markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value != null) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export function icon(name) {
  return element("span", { class: "icon", "aria-hidden": "true", translate: "no", "data-icon": name });
}

/** A button that takes no notice of the second click of a double click. */
export function button(label, iconName, onPress, attributes = {}) {
  const onclick = (event) => event.detail > 1 || onPress(event);
  const common = { type: "button", "data-focus": label, onclick };
  return element("button", { ...common, ...attributes }, iconName && icon(iconName), element("span", {}, label));
}

export function iconButton(label, iconName, onPress, attributes = {}) {
  return button(label, iconName, onPress, { class: "icon-only", title: label, ...attributes });
}

export function hint(text) {
  return element("p", { class: "hint" }, text);
}

/** Replace the children. The focus goes to the new element that has the `data-focus` of the one that had it. */
export function refill(parent, ...children) {
  const focusName = parent.contains(document.activeElement) && document.activeElement.dataset.focus;
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (focusName) parent.querySelector(`[data-focus="${CSS.escape(focusName)}"]`)?.focus({ preventScroll: true });
}

/** Returns a function that calls `draw` only when its arguments differ from those of its last call. */
export function whenChanged(draw) {
  let drawn = null;
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted === drawn) return;
    drawn = wanted;
    draw();
  };
}

/** As the source of an image, an SVG runs no script and loads nothing. */
export function svgAddress(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function isTextEntry(target) {
  return target.isContentEditable || target.matches("textarea, input");
}

/** Returns a function that gives back the focus which `root` lost by being taken off the page. */
export function focusKeeper(root) {
  let focused = null;
  root.addEventListener("focusin", ({ target }) => (focused = target));
  root.addEventListener("focusout", ({ target }) => {
    queueMicrotask(() => root.isConnected && focused === target && (focused = null));
  });
  return () => {
    if (!focused || document.activeElement !== document.body) return;
    focused.focus({ preventScroll: true });
    if (focused.isContentEditable) getSelection().collapse(focused, focused.childNodes.length);
  };
}

/** Open a modal dialog, which is removed when it closes. */
export function openDialog(parent, attributes, ...children) {
  const dialog = element("dialog", attributes, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}
