// A text box, with examples that are offered only while they would replace nothing of the user's.

class TextControl {
  constructor(root, data) {
    this.box = element("textarea", { id: data.key, rows: data.lines, className: "draft-field" });
    this.box.style.setProperty("--lines", data.lines);
    this.label = element("label", { htmlFor: data.key, className: data.enterPresses ? "draft-unseen" : "draft-label" });
    this.exampleTexts = Object.values(data.examples);
    const buttons = Object.entries(data.examples).map(([label, text]) =>
      button({ className: "draft-chip" }, () => this.useExample(text), label),
    );
    this.examples = element("div", { className: "draft-examples" }, ...buttons);
    this.synced = new SyncedValue(root, data.key, (text) => this.setText(text));
    this.box.oninput = () => {
      this.offerExamples();
      this.synced.edit(this.box.value);
    };
    if (data.enterPresses) {
      this.box.onkeydown = (event) => this.sendOnEnter(event, data.enterPresses);
    }
    root.append(this.label, this.box, this.examples, this.synced.notice);
  }

  update(streamlit) {
    const { label, hint, enterPresses } = streamlit.data;
    this.label.textContent = label;
    this.box.placeholder = enterPresses ? label : hint;
    this.synced.update(streamlit);
  }

  setText(text) {
    this.box.value = text;
    this.offerExamples();
  }

  useExample(text) {
    this.setText(text);
    this.synced.edit(text, 0);
  }

  offerExamples() {
    const text = this.box.value;
    this.examples.inert = text.trim() !== "" && !this.exampleTexts.includes(text);
  }

  // The Enter that ends the composing of Chinese text sends nothing. Safari marks that one only by its key code.
  sendOnEnter(event, buttonName) {
    const isComposing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || isComposing) return;
    event.preventDefault();
    if (!this.box.value.trim()) return;
    this.synced.send();
    press(`st-key-after-drafts-${buttonName}`);
  }
}
