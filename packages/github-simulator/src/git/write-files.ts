import type { Signature } from './formats.ts';
import type { GitStore } from './store.ts';

export type FileContent = string | Uint8Array | { content: string | Uint8Array; mode: '100644' | '100755' | '120000' };

/** By path. `null` deletes. */
export type Files = Record<string, FileContent | null>;

export interface NewCommit {
  parent: string | undefined;
  files: Files;
  message: string;
  author: Signature;
}

const SCRATCH_REF = 'refs/scratch';

function data(content: string | Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(`data ${Buffer.byteLength(content)}\n`), Buffer.from(content), Buffer.from('\n')]);
}

function fileCommand(path: string, file: FileContent | null): Buffer {
  const quoted = `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  if (file === null) return Buffer.from(`D ${quoted}\n`);
  const { content, mode } =
    typeof file === 'string' || file instanceof Uint8Array ? { content: file, mode: '100644' } : file;
  return Buffer.concat([Buffer.from(`M ${mode} inline ${quoted}\n`), data(content)]);
}

/** Writes a commit with one git process, however many files it has, and moves no ref. */
export function writeCommit(store: GitStore, { parent, files, message, author }: NewCommit): Promise<string> {
  const seconds = Date.parse(author.date) / 1000;
  const input = Buffer.concat([
    Buffer.from(`commit ${SCRATCH_REF}\nmark :1\ncommitter ${author.name} <${author.email}> ${seconds} +0000\n`),
    data(`${message.trimEnd()}\n`),
    Buffer.from(parent ? `from ${parent}\n` : ''),
    ...Object.entries(files).map(([path, file]) => fileCommand(path, file)),
    Buffer.from(`\nget-mark :1\nreset ${SCRATCH_REF}\n\n`),
  ]);
  return store.text(['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet'], { input });
}
