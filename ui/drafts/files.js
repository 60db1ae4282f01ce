// A box that takes files by a click or a drop, and lists each with how it stands.

const READING_POLL_MS = 800;

function describeSize(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

class FilesControl {
  constructor(root, data) {
    this.root = root;
    this.queue = uploadQueue(data.key);
    this.removedIds = new Set();
    const input = element("input", { type: "file", multiple: !data.isSingle, className: "draft-unseen" });
    input.onchange = () => {
      this.add([...input.files]);
      input.value = "";
    };
    const zone = element("label", { className: "draft-zone", title: data.hint }, input, icon("upload"), data.label);
    zone.ondragover = (event) => event.preventDefault();
    zone.ondrop = (event) => {
      event.preventDefault();
      this.add([...event.dataTransfer.files]);
    };
    this.list = element("ul", { className: "draft-files", ariaLive: "polite" });
    root.append(zone, this.list);
  }

  update(streamlit) {
    this.streamlit = streamlit;
    this.refresh();
  }

  request(message) {
    this.streamlit.setTriggerValue("request", message);
  }

  add(files) {
    this.queue.add(files);
    this.refresh();
  }

  remove(id) {
    this.queue.remove(id);
    this.removedIds.add(id);
    this.request({ remove: id });
    this.refresh();
  }

  refresh() {
    this.queue.advance(this);
    const { files } = this.streamlit.data;
    this.drawList([...files.filter((file) => !this.removedIds.has(file.id)), ...this.uploadsAsFiles()]);

    const removed = files.find((file) => this.removedIds.has(file.id));
    const isWaiting = removed || files.some((file) => file.status === "reading");
    clearInterval(this.poll);
    if (isWaiting && !this.queue.unfinished.length) {
      this.poll = setInterval(() => this.askAgain(removed), READING_POLL_MS);
    }
    if (this.queue.uploads.some((upload) => upload.isUnreadable)) {
      setStanding(this.root, "blocked");
    } else {
      setStanding(this.root, isWaiting || this.queue.unfinished.length ? "saving" : "stored");
    }
  }

  askAgain(removed) {
    if (this.root.isConnected) {
      this.request(removed ? { remove: removed.id } : {});
    } else {
      clearInterval(this.poll);
    }
  }

  uploadsAsFiles() {
    const { received, words } = this.streamlit.data;
    return this.queue.uploads.map(({ id, file, isUnreadable }) => ({
      id,
      name: file.name,
      status: isUnreadable ? "refused" : "sending",
      problem: isUnreadable ? words.unreadable : "",
      percent: Math.floor((100 * (received[id] ?? 0)) / (file.size || 1)),
    }));
  }

  // An unchanged list is left alone, so that the focus stays in it.
  drawList(files) {
    const drawn = JSON.stringify(files);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.list.replaceChildren(...files.map((file) => this.listItem(file)));
  }

  listItem(file) {
    const { words } = this.streamlit.data;
    const details = { sending: `${file.percent}%`, reading: words.reading, ready: describeSize(file.size) };
    const removal = { className: "draft-icon-button", ariaLabel: `${words.remove} ${file.name}` };
    const item = element(
      "li",
      { className: `draft-file draft-file-${file.status}` },
      element("span", { className: "draft-file-name" }, file.name),
      element("span", { className: "draft-detail" }, details[file.status] ?? ""),
      button(removal, () => this.remove(file.id), icon("close")),
    );
    if (file.problem) {
      item.append(element("span", { className: "draft-problem", role: "alert" }, file.problem));
    }
    return item;
  }
}
