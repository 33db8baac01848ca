import type { IgnoreEntry } from '@open-autonomy/core';
import type { Project } from '../init/project.ts';

/** A repository as it would be without our ignore entries. */
export interface Surroundings {
  project: Project;
  /** A file's text with its own line ends and byte order mark. Undefined when it is absent. */
  exact(path: string): string | undefined;
  /** What we write, from the root. A folder that is ours alone ends in `/`. */
  ours: string[];
  /** Whether the repository's checks, hooks or workflows speak of a tool. */
  mentions(tool: RegExp): boolean;
}

/** An entry to write, or a step that only the maintainer can take. */
export type Need = IgnoreEntry | { note: string };

/** A linter or packager that would take our files for the repository's own. */
export interface Tool {
  name: string;
  needs(surroundings: Surroundings): Need[];
}

export function withLineEnds(text: string, like: string | undefined): string {
  return like?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

/** Adds lines at the end of a file, or makes it. */
export function appendLines({ exact }: Surroundings, path: string, lines: string[]): IgnoreEntry {
  const text = exact(path);
  const gap = !text ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return {
    path,
    from: text === undefined ? null : '',
    to: withLineEnds(`${gap}# open-autonomy\n${lines.join('\n')}\n`, text),
  };
}

export function anchored(paths: readonly string[]): string[] {
  return paths.map((path) => `/${path}`);
}

export function byHand({ ours }: Surroundings, where: string): Need {
  return { note: `${where}: ${ours.join(', ')}` };
}
