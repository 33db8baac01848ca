const [QUOTE, BACKSLASH, COLON] = [0x22, 0x5c, 0x3a];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const LONG_TEXT = 256;
/** Text that is under these keys alone costs by its size, and nothing reads it. Tools and images are under others. */
const PROSE_KEYS = new Set(['messages', 'input', 'system', 'instructions', 'content', 'text', 'output']);

function closingQuote(bytes: Buffer, opening: number): number {
  for (let quote = bytes.indexOf(QUOTE, opening + 1); quote >= 0; quote = bytes.indexOf(QUOTE, quote + 1)) {
    let backslashes = 0;
    while (bytes[quote - backslashes - 1] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return bytes.length;
}

function isKey(bytes: Buffer, closing: number): boolean {
  let next = closing + 1;
  while ((bytes[next] ?? Infinity) <= 32) next++;
  return bytes[next] === COLON;
}

/** A request's JSON as Latin-1 with its long prose emptied, which is nearly all of it, and how many keys it has. */
export function outlineOf(bytes: Buffer): { text: string; keys: number } {
  let [text, copied, keys, depth] = ['', 0, 0, 0];
  // The depth of the outermost key around this place that is not one of prose.
  let otherKeyDepth = Infinity;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    if ((byte === CLOSE_LIST || byte === CLOSE_OBJECT) && --depth < otherKeyDepth) otherKeyDepth = Infinity;
    if (byte !== QUOTE) continue;
    const start = at + 1;
    at = closingQuote(bytes, at);
    if (isKey(bytes, at)) {
      keys++;
      if (depth <= otherKeyDepth)
        otherKeyDepth = PROSE_KEYS.has(bytes.toString('latin1', start, at)) ? Infinity : depth;
    } else if (otherKeyDepth === Infinity && at - start > LONG_TEXT) {
      text += bytes.toString('latin1', copied, start);
      copied = at;
    }
  }
  return { text: text + bytes.toString('latin1', copied), keys };
}
