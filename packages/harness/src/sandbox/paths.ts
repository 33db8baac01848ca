import { dirname } from 'node:path';

/** Both are absolute and resolved. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** Without those that lie inside another. */
export function keepOutermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  const isInside = (path: string): boolean => path !== '/' && (all.has(dirname(path)) || isInside(dirname(path)));
  return [...all].filter((path) => !isInside(path));
}
