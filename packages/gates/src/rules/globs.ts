import picomatch from 'picomatch';

/** A pattern covers what it matches and everything below that, so `docs`, `docs/` and `/docs/**` agree. */
export function pathMatcher(patterns: readonly string[], { anyCase = false } = {}): (path: string) => boolean {
  const globs = patterns
    .map((pattern) => pattern.replace(/^\.?\/|\/$/g, ''))
    .filter(Boolean)
    .flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(globs, { dot: true, nocase: anyCase, nonegate: true, windows: false });
  // A glob's wildcards stop at a line break, which a file's name may hold.
  return (path) => matches(path.replace(/[\n\r\u2028\u2029]/g, ' '));
}
