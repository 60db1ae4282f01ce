// The changes that are not saved yet. They are sent one at a time, and stay here until the server has them or the
// user discards them. The tab's storage keeps them across a reload.
//
// A change is { slide, version, action, target, text, state }. `version` is the one that the user was looking at,
// `target` names what is typed into, and `state` is "typing", "waiting", "sending" or "refused".

import { CONFLICT } from "./api.js";

// After one of these, a path or a cell's position may mean something else.
const RESHAPING_ACTIONS = ["restore", "alternative", "remove_line", "add_entry"];

export class Outbox {
  changes = [];
  #successors = new Map();
  #sending = null;
  #storageKey;
  #send;
  #onChange;

  /** `send(change)` saves one change, and calls its second argument with the version that this has made. */
  constructor(storageKey, send, onChange) {
    this.#storageKey = storageKey;
    this.#send = send;
    this.#onChange = onChange;
    this.changes = JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
    for (const change of this.inState("typing", "sending")) change.state = "waiting";
  }

  inState(...states) {
    return this.changes.filter((change) => states.includes(change.state));
  }

  /** The version that this tab's own changes have led to from that one. */
  descendantOf(version) {
    return this.#successors.has(version) ? this.descendantOf(this.#successors.get(version)) : version;
  }

  /** What was last typed into a target, unless another tab's change stands there now. */
  typedText(target) {
    return this.changes.findLast((change) => change.target === target && !change.isConflict)?.text;
  }

  /** Note what is being typed. It is sent once it is committed. */
  type(change) {
    const isReplaced = (old) => old.target === change.target && old.state !== "sending" && !old.isConflict;
    this.changes = [...this.changes.filter((old) => !isReplaced(old)), { ...change, key: newKey(), state: "typing" }];
    this.#changed();
  }

  add(change) {
    this.commit();
    this.changes.push({ ...change, key: newKey(), state: "waiting" });
    return this.commit();
  }

  /** Send all that is typed or waiting. Resolves to whether all of it was saved. */
  commit() {
    for (const change of this.inState("typing")) change.state = "waiting";
    this.#changed();
    if (!this.inState("waiting", "sending").length) return Promise.resolve(true);
    this.#sending ??= this.#sendAll();
    return this.#sending;
  }

  /** A change that may have arrived keeps its key, so that it cannot be made twice. */
  applyAgain(change, version) {
    if (!change.mayHaveArrived) Object.assign(change, { version, key: newKey() });
    Object.assign(change, { state: "waiting", isConflict: false });
    this.commit();
  }

  discard(change) {
    this.changes = this.changes.filter((other) => other !== change);
    this.#changed();
  }

  async #sendAll() {
    let isAllSaved = true;
    for (let change; (change = this.inState("waiting")[0]); ) {
      isAllSaved = (await this.#sendOne(change)) && isAllSaved;
    }
    this.#sending = null;
    return isAllSaved;
  }

  async #sendOne(change) {
    change.state = "sending";
    change.version = this.descendantOf(change.version);
    try {
      await this.#send(change, (made) => this.#noteSuccessor(change, made));
    } catch (refusal) {
      const outcome = { isConflict: refusal.status === CONFLICT, mayHaveArrived: !refusal.status };
      Object.assign(change, { state: "refused", reason: refusal.message }, outcome);
      this.#changed();
      return false;
    }
    this.discard(change);
    return true;
  }

  #noteSuccessor(change, made) {
    const { type, text } = change.action;
    const mayRemoveAnEntry = type === "text" && !text;
    const keepsPlaces = !RESHAPING_ACTIONS.includes(type) && !mayRemoveAnEntry;
    if (keepsPlaces && made > change.version) this.#successors.set(change.version, made);
  }

  #changed() {
    const typed = this.changes.filter((change) => change.text !== undefined);
    const stored = typed.map((change) => {
      return change.state === "sending" ? change : { ...change, version: this.descendantOf(change.version) };
    });
    try {
      sessionStorage.setItem(this.#storageKey, JSON.stringify(stored));
    } catch {
      // The storage is full. The changes are still in memory, and leaving the page asks first.
    }
    this.#onChange();
  }
}

function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
