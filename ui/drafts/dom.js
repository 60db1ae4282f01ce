// Building elements. A text is always set as text, never as markup.

const ICON_PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
  grip: "M9 6v.1M15 6v.1M9 12v.1M15 12v.1M9 18v.1M15 18v.1",
  upload: "M12 15V4M7 9l5-5 5 5M5 16v4h14v-4",
};

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const path = document.createElementNS(namespace, "path");
  path.setAttribute("d", ICON_PATHS[name]);
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", `draft-icon draft-icon-${name}`);
  picture.ariaHidden = "true";
  picture.append(path);
  return picture;
}

// The second click of a double click is ignored, since another row's button may have moved under the pointer.
function button(properties, action, ...children) {
  const onclick = (event) => {
    if (event.detail <= 1) action();
  };
  return element("button", { type: "button", onclick, ...properties }, ...children);
}

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
