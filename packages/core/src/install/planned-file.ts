import { createHash } from 'node:crypto';

/**
 * - `generated`: always ours. A hand edit, or someone else's file at its path, stops the compile.
 * - `managed`: ours until the maintainer edits it, and theirs from then on.
 * - `seeded`: written when absent, and never touched again.
 */
export type Ownership = 'generated' | 'managed' | 'seeded';

export interface PlannedFile {
  /** From the repository's root, with `/` between folders. */
  path: string;
  content: Uint8Array | string;
  ownership: Ownership;
  executable?: boolean;
  /** For YAML that we generate: the digest of what it says, by which it is known again once reformatted. */
  meaning?: string;
}

/**
 * Hashes content with CRLF read as LF, since git may check text out that way. Like git, this takes a NUL to mean that a
 * file is not text.
 */
function hashContent(content: Uint8Array | string): string {
  const bytes =
    typeof content === 'string'
      ? Buffer.from(content)
      : Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const hasCrlf = bytes.includes('\r\n') && !bytes.includes(0);
  return createHash('sha256')
    .update(hasCrlf ? Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : bytes)
    .digest('hex');
}

/** Caches hashes, since the runtime's megabytes are hashed for the list of files and again for the undo note. */
const hashes = new WeakMap<Uint8Array, string>();

export function contentHash(content: Uint8Array | string): string {
  if (typeof content === 'string') return hashContent(content);
  const hash = hashes.get(content) ?? hashContent(content);
  hashes.set(content, hash);
  return hash;
}
