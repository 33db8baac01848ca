import picomatch from 'picomatch';
import { splitLines } from '../../text/markdown.ts';

/** The places of the code owners' file. GitHub uses the first that exists. */
export const CODE_OWNERS_FILES = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];

/** Matches a pattern as `.gitignore` does, except that `docs/*` stops at the files directly in that folder. */
function matcher(pattern: string): (path: string) => boolean {
  const anchored = /\/./.test(pattern) ? pattern.replace(/^\//, '') : `**/${pattern}`;
  const glob = anchored.replace(/[()[\]{}!+@]/g, '\\$&');
  const globs = glob.endsWith('/') ? [`${glob}**`] : /^(?!\*\*\/\*$).*\/\*$/.test(glob) ? [glob] : [glob, `${glob}/**`];
  return picomatch(globs, { dot: true, windows: false });
}

/** Gives the owners that a path has of its own: `@login`, `@org/team` or an address. The last matching line decides. */
export function codeOwners(file: string, name = 'CODEOWNERS'): (path: string) => string[] {
  // A NUL means UTF-16 without its byte order mark. The file cannot be read then, so any path may have an owner.
  if (file.includes('\0')) return () => [`somebody unknown, since ${name} is not UTF-8 text`];
  const rules = splitLines(file).flatMap((line) => {
    const [pattern, ...owners] = line.replace(/(?:^|\s)#.*/, '').match(/(?:\\.|\S)+/g) ?? [];
    if (!pattern) return [];
    // A catch-all pattern gives no path an owner of its own, since it singles nothing out.
    const isCatchAll = /^\/?(?:\*\*(?:\/\*)?)?$|^\*$/.test(pattern);
    return [
      isCatchAll ? { matches: () => true, owners: [] } : { matches: matcher(pattern.replaceAll('\\ ', ' ')), owners },
    ];
  });
  return (path) => rules.findLast(({ matches }) => matches(path))?.owners ?? [];
}
