/** Git's framing: each line starts with its length in four hex digits, and `0000` ends a list. */
export function packets(...lines: string[]): string {
  return `${lines.map((line) => (Buffer.byteLength(line) + 4).toString(16).padStart(4, '0') + line).join('')}0000`;
}

/** The lines of the first list, and the bytes that follow it. */
export function readPackets(content: Buffer): { lines: string[]; rest: Buffer } {
  const lines: string[] = [];
  for (let at = 0; ; ) {
    const length = Number.parseInt(content.toString('latin1', at, at + 4), 16);
    if (!(length >= 4)) return { lines, rest: content.subarray(at + 4) };
    lines.push(content.toString('utf8', at + 4, at + length).replace(/\n$/, ''));
    at += length;
  }
}
