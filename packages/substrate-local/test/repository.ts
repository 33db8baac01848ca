import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'oa-local-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A maintainer's clone with one commit on main. */
export function makeRepository(files: Record<string, string> = { 'README.md': '# Demo\n' }) {
  const root = join(scratchFolder(), 'my repo');
  mkdirSync(root);
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
  const write = (more: Record<string, string>) => {
    for (const [path, text] of Object.entries(more)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  };
  const commit = (more: Record<string, string> = {}) => {
    write(more);
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Change');
    return git('rev-parse', 'HEAD');
  };
  git('init', '--quiet', '--initial-branch', 'main');
  git('config', 'user.name', 'owner');
  git('config', 'user.email', 'owner@example.com');
  commit(files);
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  return { root, gitDir: join(root, '.git'), git, write, read, commit };
}
