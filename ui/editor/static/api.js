// Requests to the editor's routes.

import { words } from "./words.js";

export const CONFLICT = 409;

/** Its message is for the user. `status` is 0 if the server's answer is unknown. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function request(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (response?.ok) return response;
  const body = await response?.json().catch(() => null);
  throw body?.error ? new Refusal(body.error, response.status) : new Refusal(words.unreachable, 0);
}

export async function getJson(address) {
  return (await request(address)).json();
}

export async function postJson(address, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(address, options)).json();
}

export function asDataAddress(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
