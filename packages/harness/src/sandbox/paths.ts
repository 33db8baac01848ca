import { dirname } from 'node:path';

/** Whether `path` is `folder` or lies inside it. Both must be absolute and resolved. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** Drops each path that lies inside another. */
export function keepOutermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  const isInside = (path: string): boolean => path !== '/' && (all.has(dirname(path)) || isInside(dirname(path)));
  return [...all].filter((path) => !isInside(path));
}
