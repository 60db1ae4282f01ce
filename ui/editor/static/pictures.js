// Replacing a picture with a file of the user's.

import { asDataAddress } from "./api.js";
import { element } from "./dom.js";
import { words } from "./words.js";

export function choosePicture(session, picture) {
  const { anchor } = session;
  const input = element("input", { type: "file", accept: "image/*" });
  input.addEventListener("change", () => session.reporting(send(session, anchor, picture, input.files[0])));
  input.click();
}

async function send(session, anchor, picture, file) {
  if (file.size > session.page.most_file_bytes) throw new Error(words.picture_too_large);
  const [, data] = (await asDataAddress(file)).split(",");
  await session.outbox.add({ ...anchor, action: { type: "picture", place: picture.place, name: file.name, data } });
}
