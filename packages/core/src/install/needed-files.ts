import { decodeText } from '../input/decode.ts';
import { folderReader } from '../input/read-folder.ts';
import { ATTRIBUTES_PATH, CONSTITUTION_PATH, OUR_CONSTITUTION_PATH } from '../paths.ts';

/** Git tells a binary file by itself, unless a pattern that covers ours declares it text. */
function forcesText(attributes: string): boolean {
  return attributes
    .split('\n')
    .some((line) => /^\s*\*[*./]*\s.*\b(?:text|eol|crlf)\b/.test(line) && !line.includes('text=auto'));
}

/** Two files are written only where the repository has no answer of its own. */
export function isNeeded(path: string, dir: string): boolean {
  const read = folderReader(dir);
  // Two constitutions could disagree.
  if (path === OUR_CONSTITUTION_PATH) return read(CONSTITUTION_PATH) === undefined;
  return path !== ATTRIBUTES_PATH || forcesText(decodeText(read('.gitattributes') ?? ''));
}
