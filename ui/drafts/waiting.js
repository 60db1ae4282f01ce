// A click on a button that uses the drafts waits until the server has them all.
// Each control says in `data-draft` how it stands: "stored", "saving", or "blocked" until its user has acted.

const WAITING_BUTTON = '[class*="st-key-after-drafts-"]';
let heldClick = null;

function setStanding(root, standing) {
  root.dataset.draft = standing;
  if (heldClick) setTimeout(releaseClick);
}

function press(containerClass) {
  const buttons = document.querySelectorAll(`.${containerClass} button`);
  [...buttons].find((candidate) => candidate.offsetParent)?.click();
}

function holdClick(event) {
  const container = event.target.closest?.("button")?.closest(WAITING_BUTTON);
  if (!container) return;
  const isRepeat = event.detail > 1;
  if (!isRepeat && !document.querySelector('[data-draft="saving"], [data-draft="blocked"]')) {
    heldClick = null;
    delete container.dataset.waiting;
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (isRepeat) return;
  const name = [...container.classList].find((candidate) => candidate.startsWith("st-key-after-drafts-"));
  heldClick = { container, name };
  container.dataset.waiting = "";
  releaseClick();
}

function releaseClick() {
  if (!heldClick) return;
  const blocked = document.querySelector('[data-draft="blocked"]');
  if (!blocked && document.querySelector('[data-draft="saving"]')) return;
  const { container, name } = heldClick;
  heldClick = null;
  delete container.dataset.waiting;
  if (blocked) {
    blocked.querySelector("[role=alert]")?.scrollIntoView({ block: "center" });
  } else if (container.isConnected) {
    press(name);
  }
}

document.addEventListener("click", holdClick, { capture: true });
