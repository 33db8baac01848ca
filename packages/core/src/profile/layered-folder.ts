import type { ProfileFolder, SourceFile } from './profile-folder.ts';

/** Files of a profile that are about to be written, by their paths from its folder. */
export type UnsavedFiles = Readonly<Record<string, string>>;

export type ProfileReader = Pick<ProfileFolder, 'has' | 'read'>;

export function unsavedReader(unsaved: UnsavedFiles): ProfileReader {
  const read = (path: string): SourceFile[] =>
    Object.entries(unsaved)
      .filter(([name]) => name === path || name.startsWith(`${path}/`))
      .map(([name, content]) => ({ path: name, content: Buffer.from(content), executable: false }));
  return { has: (path) => read(path).length > 0, read };
}

/** The first layer that has a path gives it, so a profile's own skill replaces the one that it builds on. */
export function layered(layers: readonly ProfileReader[], otherwise: ProfileReader): ProfileReader {
  return {
    has: (path) => layers.some((layer) => layer.has(path)),
    read: (path) => (layers.find((layer) => layer.has(path)) ?? otherwise).read(path),
  };
}
