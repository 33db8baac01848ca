import type { GitStore } from './store.ts';

export interface FileChange {
  path: string;
  previousPath: string | undefined;
  status: 'added' | 'removed' | 'modified' | 'renamed' | 'changed';
  sha: string;
  additions: number;
  deletions: number;
}

export const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';

const STATUSES: Record<string, FileChange['status']> = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };

export async function changedFiles(store: GitStore, from: string, to: string): Promise<FileChange[]> {
  const text = await store.read(['diff-tree', '-r', '-z', '-M', '--raw', '--numstat', from, to]);
  const fields = text.split('\0').reverse();
  const next = (): string => fields.pop() ?? '';
  const changes: FileChange[] = [];
  while (fields.at(-1)?.startsWith(':')) {
    const [, , oldSha = '', newSha = '', kind = ''] = next().split(' ');
    const status = STATUSES[kind.charAt(0)] ?? 'changed';
    const previousPath = status === 'renamed' ? next() : undefined;
    const sha = status === 'removed' ? oldSha : newSha;
    changes.push({ path: next(), previousPath, status, sha, additions: 0, deletions: 0 });
  }
  for (const change of changes) {
    const [additions, deletions] = next().split('\t');
    change.additions = Number(additions) || 0;
    change.deletions = Number(deletions) || 0;
    if (change.previousPath) fields.length -= 2;
  }
  return changes;
}

export function unifiedDiff(store: GitStore, from: string, to: string): Promise<string> {
  return store.read(['diff-tree', '-r', '-p', '-M', from, to]);
}

/** The hunks of one file, without their header. Undefined for a binary file or a pure rename. */
export async function listHunks(
  store: GitStore,
  from: string,
  to: string,
  file: FileChange,
): Promise<string | undefined> {
  const paths = [file.path, file.previousPath ?? file.path];
  const text = await store.read(['--literal-pathspecs', 'diff-tree', '-r', '-p', '-M', from, to, '--', ...paths]);
  const start = text.indexOf('\n@@ ');
  return start < 0 ? undefined : text.slice(start + 1).replace(/\n$/, '');
}

/** The hunk that shows this line of the new file, from its header to that line. */
export function hunkUpTo(hunks: string, line: number): string | undefined {
  for (const hunk of hunks.split(/^(?=@@ )/m)) {
    const lines = hunk.replace(/\n$/, '').split('\n');
    let next = Number(/^@@ -\S+ \+(\d+)/.exec(hunk)?.[1]);
    const last = lines.findIndex((text) => /^[+ ]/.test(text) && next++ === line);
    if (last > 0) return lines.slice(0, last + 1).join('\n');
  }
  return undefined;
}
