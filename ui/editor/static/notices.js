// What went wrong, and each change that was not saved, with its text and a way to apply it again.

import { button, element, refill, whenChanged } from "./dom.js";
import { nodesOf } from "./richtext.js";
import { numbered, words } from "./words.js";

export function notices(session) {
  const root = element("div", { class: "notices", role: "alert" });
  const { outbox } = session;

  function refusalNotice(change) {
    const index = session.deck.slides.findIndex((slide) => slide.id === change.slide);
    const applyAgain = () => outbox.applyAgain(change, session.deck.versions.length);
    const canApply = index >= 0 || !change.slide;
    return element(
      "div",
      { class: "notice" },
      element("p", {}, element("b", {}, words.not_saved), " ", change.reason),
      change.text && element("blockquote", { dir: "auto" }, nodesOf(change.text)),
      index >= 0 && button(numbered(words.slide, index + 1), null, () => session.select(index), { class: "link" }),
      canApply && button(words.apply_again, null, applyAgain, { class: "primary" }),
      button(words.discard, null, () => outbox.discard(change)),
    );
  }

  function problemNotice() {
    const dismiss = button(words.close, null, () => session.set({ problem: "" }));
    return element("div", { class: "notice" }, element("p", {}, session.problem), dismiss);
  }

  const draw = whenChanged(() => {
    refill(root, session.problem && problemNotice(), outbox.inState("refused").map(refusalNotice));
  });
  session.watch(() => {
    const refused = outbox.inState("refused");
    draw(session.problem, refused.map((change) => change.key), refused.length && session.deck.version);
  });
  return root;
}
