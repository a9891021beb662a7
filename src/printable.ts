/** Controls other than line feed and tab, and the marks that reverse the direction of text. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Makes text from an agent or a seed safe for a terminal, by showing what a terminal would obey. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
