import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';

export interface Found {
  /** The part of each pattern before its first wildcard. */
  roots: string[];
  files: string[];
}

/** Links are followed, as the real actions do, but not round a loop. */
function filesIn(path: string, includeHidden: boolean, above: number[] = []): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  if (above.includes(stats.ino)) return [];
  const names = readdirSync(path).filter((name) => includeHidden || !name.startsWith('.'));
  return names.sort().flatMap((name) => filesIn(join(path, name), includeHidden, [...above, stats.ino]));
}

/** A pattern that names a folder takes all that is in it, and `!` excludes. */
export function findFiles(cwd: string, patterns: string[], includeHidden: boolean): Found {
  const matcher = (pattern: string): ((file: string) => boolean) => {
    const full = resolve(cwd, pattern);
    const isMatch = picomatch([full, `${full}/**`], { dot: true });
    return (file) => file === full || file.startsWith(`${full}/`) || isMatch(file);
  };
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!'));
  const excluded = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => matcher(pattern.slice(1)));
  const roots = wanted.map((pattern) => resolve(cwd, pattern).replace(/\/[^/]*[*?[].*$/, ''));
  const isHidden = (root: string): boolean => !includeHidden && /\/\.[^/]*$/.test(root);
  const files = wanted.flatMap((pattern, at) => {
    const root = roots[at] ?? cwd;
    return isHidden(root) ? [] : filesIn(root, includeHidden).filter(matcher(pattern));
  });
  return { roots, files: [...new Set(files)].filter((file) => !excluded.some((matches) => matches(file))) };
}

export function hashFiles(workspace: string, patterns: string[]): string {
  const files = findFiles(workspace, patterns, true).files.filter(
    (file) => !relative(workspace, file).startsWith('..'),
  );
  const digests = files.map((file) => createHash('sha256').update(readFileSync(file)).digest());
  return files.length > 0 ? createHash('sha256').update(Buffer.concat(digests)).digest('hex') : '';
}

/** The `name=value` and `name<<END` entries of `GITHUB_OUTPUT`, `GITHUB_ENV` and `GITHUB_STATE`. */
export function readEntries(text: string): Record<string, string> {
  const entries: Record<string, string> = {};
  const lines = text.split('\n');
  for (let at = 0; at < lines.length; at++) {
    if (!lines[at]) continue;
    const [, name, sign, rest = ''] = /^(.+?)(=|<<)(.*)$/s.exec(lines[at] ?? '') ?? [];
    if (!name) throw new Error(`Invalid format '${lines[at]}'`);
    const end = sign === '=' ? at : lines.indexOf(rest, at + 1);
    if (end < 0) throw new Error(`Invalid value. Matching delimiter not found '${rest}'`);
    entries[name] = sign === '=' ? rest : lines.slice(at + 1, end).join('\n');
    at = end;
  }
  return entries;
}
