// Sending a box's files to `stored_files.py`, in order. The sending goes on while another screen is shown, and waits
// out a lost connection or a restart.

const UPLOAD_RETRY_MS = 1000;
const queuesByKey = new Map();

function uploadQueue(key) {
  if (!queuesByKey.has(key)) queuesByKey.set(key, new UploadQueue());
  return queuesByKey.get(key);
}

// An upload's status goes from "sending" to "arrived" or "refused". It is dropped once the server lists it.
class UploadQueue {
  uploads = [];
  lastSending = Promise.resolve();
  onChange = () => {};

  idsWith(status) {
    return this.uploads.filter((upload) => upload.status === status).map((upload) => upload.id);
  }

  add(file, box) {
    const upload = { id: randomId(), name: file.name, size: file.size, status: "sending", percent: 0 };
    this.uploads.push(upload);
    this.lastSending = this.lastSending.then(() => this.send(upload, file, box));
  }

  remove(id) {
    this.uploads.find((upload) => upload.id === id)?.request?.abort();
    this.uploads = this.uploads.filter((upload) => upload.id !== id);
  }

  // Of a file that is over the limit, only the name and size are sent, for the server to refuse.
  async send(upload, file, { uploadUrl, mostBytes, words }) {
    const { id, name, size } = upload;
    try {
      const body = new Blob(size > mostBytes ? [] : [await file.arrayBuffer()]);
      const answer = await this.postPatiently(upload, `${uploadUrl}&${new URLSearchParams({ id, name, size })}`, body);
      const problem = answer.status === 200 ? "" : (answer.response?.error ?? words.failed);
      Object.assign(upload, { status: problem ? "refused" : "arrived", problem });
    } catch {
      Object.assign(upload, { status: "refused", problem: words.failed });
    }
    this.onChange();
  }

  async postPatiently(upload, url, body) {
    while (this.uploads.includes(upload)) {
      const answer = await this.post(upload, url, body);
      const isServerAway = answer.status === 0 || answer.status > 501;
      if (!isServerAway) return answer;
      await new Promise((resolve) => setTimeout(resolve, UPLOAD_RETRY_MS));
    }
    throw new Error("The upload was removed.");
  }

  // Unlike `fetch`, XMLHttpRequest tells how far an upload has come.
  post(upload, url, body) {
    return new Promise((resolve) => {
      const request = (upload.request = new XMLHttpRequest());
      request.open("POST", url);
      request.responseType = "json";
      request.upload.onprogress = ({ loaded, total }) => {
        upload.percent = Math.floor((100 * loaded) / (total || 1));
        this.onChange();
      };
      request.onloadend = () => resolve(request);
      request.send(body);
    });
  }
}

window.addEventListener("beforeunload", (event) => {
  if ([...queuesByKey.values()].some((queue) => queue.idsWith("sending").length)) event.preventDefault();
});
