// A box that takes files by a click or a drop, and lists each with how it stands.

const POLL_MS = 1500;

function describeSize(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

class FilesControl {
  constructor(root, data) {
    this.root = root;
    this.queue = uploadQueue(data.key);
    this.queue.onChange = () => this.refresh();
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

  add(files) {
    for (const file of files) this.queue.add(file, this.streamlit.data);
    this.refresh();
  }

  remove(id) {
    this.queue.remove(id);
    this.removedIds.add(id);
    this.refresh();
  }

  refresh() {
    const { files, arrived } = this.streamlit.data;
    for (const id of [...arrived, ...files.map((file) => file.id)]) this.queue.remove(id);
    this.drawList([...files.filter((file) => !this.removedIds.has(file.id)), ...this.queue.uploads]);

    const news = {
      arrived: this.queue.idsWith("arrived"),
      removed: files.map((file) => file.id).filter((id) => this.removedIds.has(id)),
    };
    const hasNews = news.arrived.length > 0 || news.removed.length > 0;
    const awaitsServer = hasNews || files.some((file) => file.status === "reading");
    this.keepAsking(awaitsServer ? news : null, hasNews);
    if (this.queue.idsWith("refused").length) {
      setStanding(this.root, "blocked");
    } else {
      setStanding(this.root, awaitsServer || this.queue.uploads.length ? "saving" : "stored");
    }
  }

  // Asks the server to draw the box again, until `news` is null.
  keepAsking(news, isUrgent) {
    if (JSON.stringify(news) === this.asked) return;
    this.asked = JSON.stringify(news);
    clearInterval(this.poll);
    if (!news) return;
    const ask = () => {
      if (this.root.isConnected) {
        this.streamlit.setTriggerValue("request", news);
      } else {
        clearInterval(this.poll);
      }
    };
    this.poll = setInterval(ask, POLL_MS);
    if (isUrgent) ask();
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
    const details = { sending: `${file.percent}%`, arrived: words.reading, reading: words.reading, ready: describeSize(file.size) };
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
