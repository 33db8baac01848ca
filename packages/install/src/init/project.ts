import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decodeText, folderReader, isAbsence } from '@open-autonomy/core';

/** The repository that is being adopted, read without running any of it. */
export interface Project {
  has(path: string): boolean;
  /** Empty when the file is absent. */
  text(path: string): string;
  /** The names in a folder, sorted. */
  list(folder: string): string[];
}

/** How one language's part of a repository is checked. */
export interface Toolchain {
  name: string;
  /** The file that showed it. */
  evidence: string;
  /** Dependencies are installed here, and not in `setupSteps`, so that a proposal gets its own. */
  setup: string[];
  commands: string[];
  /** Workflow steps for tools, or versions of them, that GitHub's Ubuntu runner lacks. */
  setupSteps: Record<string, unknown>[];
}

/** Gives nothing unless the repository has tests of that kind. */
export type Detector = (project: Project) => Toolchain | undefined;

export function subproject({ list, text }: Project, folder: string): Project {
  const inside = (path: string): string => posix.join(folder, path);
  return {
    list: (path) => list(inside(path)),
    has: (path) => list(folder).includes(path),
    text: (path) => text(inside(path)),
  };
}

export function openProject(root: string): Project {
  const read = folderReader(root);
  const list = (folder: string): string[] => {
    try {
      return readdirSync(join(root, folder)).sort();
    } catch (error) {
      if (isAbsence(error)) return [];
      throw error;
    }
  };
  return { list, has: (path) => list('.').includes(path), text: (path) => decodeText(read(path) ?? '') };
}
