// One thread in one tab: the version that is shown, the chosen slide, and the changes on their way.
// It outlives Streamlit's reruns. The views draw themselves from it whenever it has changed.

import { CONFLICT, getJson, postJson } from "./api.js";
import { Drawings } from "./drawings.js";
import { Outbox } from "./outbox.js";

const ADDING_ACTIONS = ["duplicate", "insert"];

export class Session {
  deck = null;
  index = 0;
  /** The panel's tab, and the path of the text whose figures it shows first. */
  tab = "notes";
  pointedPath = null;
  /** A message about something other than a change, such as a failed download. */
  problem = "";
  /** What Streamlit last said: whether the thread allows changes, and how to ask for a rerun. */
  page = { is_open: false, is_current: false, rerun: () => {} };
  /** Called with the reason if not even the first version can be fetched. */
  onFailedStart = () => {};
  #views = [];
  #isDrawDue = false;

  constructor(address) {
    this.address = address;
    this.drawings = new Drawings(() => this.changed());
    const send = (change, onMade) => this.#save(change, onMade);
    this.outbox = new Outbox(`unsaved ${address}`, send, () => this.changed());
  }

  get slide() {
    return this.deck.slides[this.index];
  }

  get isLatest() {
    return this.deck.version === this.deck.versions.length;
  }

  get canEdit() {
    return this.isLatest && this.page.is_open && this.page.is_current;
  }

  /** What a change that begins now is a change to. */
  get anchor() {
    return { slide: this.slide.id, version: this.deck.version };
  }

  watch(draw) {
    this.#views.push(draw);
  }

  changed() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    queueMicrotask(() => {
      this.#isDrawDue = false;
      if (this.deck) this.#views.forEach((draw) => draw());
    });
  }

  set(fields) {
    Object.assign(this, fields);
    this.changed();
  }

  select(index) {
    this.outbox.commit();
    this.set({ index: Math.max(0, Math.min(index, this.deck.slides.length - 1)), pointedPath: null });
    this.reporting(this.drawings.load(this.slide));
  }

  /** Make a change to the chosen slide. Resolves to whether it was saved. */
  act(action) {
    return this.outbox.add({ ...this.anchor, action });
  }

  /** With no number, undo the last change. What is being typed is saved first, and is then that change. */
  async restore(number = null) {
    if (this.outbox.changes.some((change) => change.action.type === "restore" && change.state !== "refused")) return;
    await this.outbox.add({ slide: "", version: this.deck.versions.length, action: { type: "restore", number } });
  }

  /** Follow the thread, which another tab or the conversation may have moved on. */
  async follow(page) {
    this.set({ page });
    const isFirst = !this.deck;
    const isOwnVersion = this.outbox.inState("sending").length && page.latest === this.deck?.versions.length + 1;
    if (isFirst || (page.latest > this.deck.versions.length && !isOwnVersion)) await this.show("latest");
    if (!this.deck) this.onFailedStart(this.problem);
    else if (isFirst) this.outbox.commit();
  }

  fetchDeck(number) {
    return getJson(`${this.address}/versions/${number}`);
  }

  show(number) {
    return this.reporting(this.fetchDeck(number).then((deck) => this.#adopt(deck)));
  }

  /** Resolves to the promise's value, or shows why it has none. */
  reporting(promise) {
    return promise.catch((error) => this.set({ problem: error.message }));
  }

  async #save({ key, slide, version, action }, onMade) {
    try {
      const { made, deck } = await postJson(`${this.address}/changes`, { key, slide, version, action });
      onMade(made);
      await this.reporting(this.#adopt(deck, ADDING_ACTIONS.includes(action.type)));
      if (action.type === "ask" || action.type === "restore") this.page.rerun();
    } catch (refusal) {
      if (refusal.status === CONFLICT || this.page.latest > this.deck.versions.length) await this.show("latest");
      throw refusal;
    }
  }

  /** The deck is shown only once its chosen slide can be, so that nobody types into an outdated picture. */
  async #adopt(deck, choosesNewSlide = false) {
    await this.drawings.load(deck.slides[this.#indexIn(deck, choosesNewSlide)]).catch(() => null);
    if (deck.versions.length < this.deck?.versions.length) return;
    this.set({ index: this.#indexIn(deck, choosesNewSlide), deck, problem: "" });
    this.reporting(this.drawings.load(this.slide));
    this.drawings.loadAll(deck);
  }

  #indexIn(deck, choosesNewSlide) {
    if (!this.deck) return 0;
    const isNew = (slide) => !this.deck.slides.some((old) => old.id === slide.id);
    const index = deck.slides.findIndex(choosesNewSlide ? isNew : (slide) => slide.id === this.slide.id);
    return index >= 0 ? index : Math.min(this.index, deck.slides.length - 1);
  }
}
