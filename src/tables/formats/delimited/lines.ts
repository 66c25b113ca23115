export const LF = 0x0a;
export const CR = 0x0d;
export const QUOTE = 0x22;
export const BACKSLASH = 0x5c;
const HASH = 0x23;

/** Where the line after the one at `from` starts, whatever quotes it holds. */
export function pastLine(text: Uint8Array, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== LF && text[at] !== CR) at++;
  return Math.min(text.length, at + (text[at] === CR && text[at + 1] === LF ? 2 : 1));
}

export function pastLines(text: Uint8Array, count: number): number {
  let at = 0;
  for (let line = 0; line < count && at < text.length; line++) at = pastLine(text, at);
  return at;
}

/** Where the second line starts, in text where a line end may be escaped and a CR alone ends nothing. */
export function pastUnescapedLine(text: Uint8Array): number {
  for (let end = text.indexOf(LF); end >= 0; end = text.indexOf(LF, end + 1)) {
    const last = text[end - 1] === CR ? end - 2 : end - 1;
    let before = last;
    while (text[before] === BACKSLASH) before--;
    // What stands before the text is not known.
    if (before >= 0 && (last - before) % 2 === 0) return end + 1;
  }
  return text.length;
}

/** The lines at the top that start with `#`, and the empty ones among them. */
export function hashLines(text: Buffer, skip: number): Buffer[] {
  const lines: Buffer[] = [];
  for (let at = pastLines(text, skip); ;) {
    let mark = at;
    while (text[mark] === LF || text[mark] === CR) mark++;
    if (text[mark] !== HASH) return lines;
    while (at <= mark) lines.push(text.subarray(at, (at = pastLine(text, at))));
  }
}
