import picomatch from 'picomatch';

/** Patterns come only from the default branch, so there are few. */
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
    // A glob's wildcards stop at a line break, which a file's name may hold.
    return matches(path.replace(/[\n\r\u2028\u2029]/g, ' '));
  };
}
