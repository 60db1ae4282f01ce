// A value that is sent to the server as it is edited. `synced.py` is the other side.
// Until the server has confirmed an edit, the tab keeps it too, through a reload or a lost connection.

const TYPING_PAUSE_MS = 400;
const FIRST_RETRY_MS = 1500;
const LONGEST_RETRY_MS = 10000;

class SyncedValue {
  // `show` is called with a value that did not come from the control itself.
  constructor(root, key, show) {
    Object.assign(this, { root, key, show, tab: randomId(), count: 0, base: null, shown: null });
    this.notice = element("div");
    this.unconfirmed = this.recall();
    root.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.isPausing || !this.unconfirmed) return;
      this.unconfirmed.is_leaving = !root.contains(relatedTarget);
      this.send();
    });
  }

  // Takes what the server has drawn the control with.
  update(streamlit) {
    this.streamlit = streamlit;
    const { value, revision, answer } = streamlit.data;
    const isFirst = this.base === null;
    if (isFirst && this.unconfirmed) {
      this.resume();
    }
    const isAnswered = this.unconfirmed && answer.taken === this.unconfirmed.revision;
    if (isAnswered && answer.outcome !== "stored") {
      this.block(answer);
      return;
    }
    if (isAnswered) {
      this.base = this.unconfirmed.revision;
      this.keep(null);
    }
    if (!this.unconfirmed) this.adopt(value, revision);
  }

  edit(value, pauseMs = TYPING_PAUSE_MS) {
    this.count += 1;
    this.shown = JSON.stringify(value);
    this.keep({ value, base: this.base, revision: `${this.tab}.${String(this.count).padStart(8, "0")}` });
    setStanding(this.root, "saving");
    this.isPausing = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), pauseMs);
  }

  send(retryMs = FIRST_RETRY_MS) {
    this.isPausing = false;
    clearTimeout(this.timer);
    if (!this.unconfirmed || !this.root.isConnected) return;
    this.streamlit.setStateValue("edit", this.unconfirmed);
    this.timer = setTimeout(() => this.send(Math.min(2 * retryMs, LONGEST_RETRY_MS)), retryMs);
  }

  resume() {
    const { value, base, revision } = this.unconfirmed;
    const [tab, count] = revision.split(".");
    Object.assign(this, { tab, count: Number(count), base });
    this.show(value);
    this.edit(value, 0);
  }

  adopt(value, revision) {
    const isOwnEdit = revision !== "" && revision === this.base;
    if (!isOwnEdit && JSON.stringify(value) !== this.shown) {
      this.shown = JSON.stringify(value);
      this.show(value);
    }
    this.base = revision;
    this.notice.replaceChildren();
    setStanding(this.root, "stored");
  }

  block({ outcome, problem }) {
    if (this.root.dataset.draft === "blocked") return;
    clearTimeout(this.timer);
    const parts = outcome === "conflict" ? this.conflictParts() : [problem];
    this.notice.replaceChildren(element("div", { className: "draft-notice", role: "alert" }, ...parts));
    setStanding(this.root, "blocked");
  }

  conflictParts() {
    const words = this.streamlit.data.conflict;
    const keepOwn = () => {
      this.base = this.streamlit.data.revision;
      this.edit(this.unconfirmed.value, 0);
    };
    const takeOther = () => {
      this.keep(null);
      this.adopt(this.streamlit.data.value, this.streamlit.data.revision);
    };
    return [
      element("span", {}, words.notice),
      button({ className: "draft-button" }, keepOwn, words.keep),
      button({ className: "draft-button" }, takeOther, words.take),
    ];
  }

  keep(edit) {
    this.unconfirmed = edit;
    try {
      sessionStorage.removeItem(this.key);
      if (edit) sessionStorage.setItem(this.key, JSON.stringify(edit));
    } catch {
      // The browser's storage is full or switched off. The edit is still sent.
    }
  }

  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.key));
    } catch {
      return null;
    }
  }
}
