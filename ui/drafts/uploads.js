// Sending files to `files.py`, one piece at a time. The server says how much it has, so after a lost connection or a
// restart the sending goes on from there. A queue outlives its control, and goes on when its screen is back.

const PIECE_BYTES = 2 ** 21;
const PIECE_RETRY_MS = 4000;
const queuesByKey = new Map();

function uploadQueue(key) {
  if (!queuesByKey.has(key)) queuesByKey.set(key, new UploadQueue());
  return queuesByKey.get(key);
}

function asBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

class UploadQueue {
  uploads = [];

  get unfinished() {
    return this.uploads.filter((upload) => !upload.isUnreadable);
  }

  add(files) {
    this.uploads.push(...files.map((file) => ({ id: randomId(), file, sentOffset: null })));
  }

  remove(id) {
    this.uploads = this.uploads.filter((upload) => upload.id !== id);
  }

  // Sends the piece that the server needs next, unless that is on its way.
  advance(control) {
    const { files, finished, received } = control.streamlit.data;
    for (const id of [...finished, ...files.map((file) => file.id)]) this.remove(id);
    const [upload] = this.unfinished;
    if (upload && upload.sentOffset !== (received[upload.id] ?? 0)) {
      this.sendPiece(control, upload, received[upload.id] ?? 0, PIECE_RETRY_MS);
    }
  }

  // Of a file that is over the limit, only the name and size are sent, for the server to refuse.
  async sendPiece(control, upload, offset, retryMs) {
    clearTimeout(this.timer);
    if (!control.root.isConnected || !this.uploads.includes(upload)) {
      upload.sentOffset = null;
      return;
    }
    upload.sentOffset = offset;
    this.timer = setTimeout(() => this.sendPiece(control, upload, offset, 1.5 * retryMs), retryMs);
    const { id, file } = upload;
    const length = file.size > control.streamlit.data.mostBytes ? 0 : PIECE_BYTES;
    try {
      const data = await asBase64(file.slice(offset, offset + length));
      control.request({ id, name: file.name, size: file.size, offset, data });
    } catch {
      clearTimeout(this.timer);
      upload.isUnreadable = true;
      control.refresh();
    }
  }
}

window.addEventListener("beforeunload", (event) => {
  if ([...queuesByKey.values()].some((queue) => queue.unfinished.length)) event.preventDefault();
});
