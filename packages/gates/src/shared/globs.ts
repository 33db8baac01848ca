import picomatch from 'picomatch';

/** Caches compiled patterns. It needs no limit, since patterns come only from the default branch. */
const compiled = new Map<string, (path: string) => boolean>();

function compile(patterns: readonly string[], anyCase: boolean): (path: string) => boolean {
  const globs = patterns
    .map((pattern) => pattern.replace(/^\.?\/|\/$/g, ''))
    .filter(Boolean)
    .flatMap((glob) => [glob, `${glob}/**`]);
  const key = JSON.stringify([anyCase, globs]);
  const matches = compiled.get(key) ?? picomatch(globs, { dot: true, nocase: anyCase, nonegate: true, windows: false });
  compiled.set(key, matches);
  return matches;
}

/** A pattern covers what it matches and everything below that, so `docs`, `docs/` and `/docs/**` agree. */
export function pathMatcher(patterns: readonly string[], { anyCase = false } = {}): (path: string) => boolean {
  let matches: ((path: string) => boolean) | undefined;
  return (path) => {
    matches ??= compile(patterns, anyCase);
    // Replace line breaks, which a file's name may hold and a glob's wildcards do not match.
    return matches(path.replace(/[\n\r\u2028\u2029]/g, ' '));
  };
}
