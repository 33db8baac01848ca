import { folderReader } from '../input/read-folder.ts';
import { CONSTITUTION_PATH, OUR_CONSTITUTION_PATH } from '../paths.ts';

/** Our constitution is written only where the repository has none of its own, since two could disagree. */
export function isNeeded(path: string, dir: string): boolean {
  return path !== OUR_CONSTITUTION_PATH || folderReader(dir)(CONSTITUTION_PATH) === undefined;
}
