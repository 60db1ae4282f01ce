// On a narrow screen the sidebar lies over the page, so it makes way for what was just chosen in it.

const isNarrow = window.matchMedia("(max-width: 767px)");
const CHOICES = '.st-key-new-deck button, .st-key-open-settings button, [class*="st-key-deck-"] button';

function closeAfterChoice(event) {
  const sidebar = event.target.closest('[data-testid="stSidebar"]');
  if (sidebar && isNarrow.matches && event.target.closest(CHOICES)) {
    sidebar.querySelector('[data-testid="stSidebarCollapseButton"] button').click();
  }
}

export default function mount() {
  document.addEventListener("click", closeAfterChoice);
  return () => document.removeEventListener("click", closeAfterChoice);
}
