import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const INFO = {
  message: 'Change',
  author: { name: 'Bot', email: 'bot@example.com' },
  date: '2026-01-01T00:00:00Z',
};

export function git(cwd: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function write(folder: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A repository on `main`, and a place for further folders. */
export function origin() {
  const root = mkdtempSync(join(tmpdir(), 'oa-git-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const url = join(root, 'origin');
  git(root, 'init', '--quiet', '--initial-branch=main', url);
  const commit = (files: Record<string, string | Buffer>, message = 'Commit') => {
    write(url, files);
    git(url, 'add', '--all');
    git(url, 'commit', '--quiet', '--allow-empty', '--message', message);
    return git(url, 'rev-parse', 'HEAD');
  };
  git(url, 'config', 'uploadpack.allowFilter', 'true');
  // `remote` is read where it lies, and `served` through git's protocol, as a host's is.
  return {
    root,
    url,
    remote: { url },
    served: { url: `file://${url}` },
    commit,
    at: (name: string) => join(root, name),
  };
}
