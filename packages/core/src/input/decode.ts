/** Text with `\n` line ends and no byte order mark. Bytes that are not text become U+FFFD or stay NUL. */
export function decodeText(content: Uint8Array | string): string {
  const text = typeof content === 'string' ? content : new TextDecoder(detectEncoding(content)).decode(content);
  return text
    .replace(/^\uFEFF+/, '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

function detectEncoding([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

/** The offset of the first character that shows the file to be in another encoding, or -1. */
export function undecodableAt(text: string): number {
  return text.search(/[\uFFFD\0]/);
}
