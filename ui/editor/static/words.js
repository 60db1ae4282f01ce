// The editor's fixed texts, which the server sends in the browser's language.

export const words = {};

export function numbered(text, number) {
  return text.replace("{number}", number);
}
