import { join } from 'node:path';
import { folderReader, type Installation, loadInstallation, POLICY_PATH, writeWhole } from '@open-autonomy/core';
import { editPolicy, type PolicyEdits } from './compile/policy-edits.ts';

/** The installation as it is in the working tree, and edits to its policy. */

export function readWorkingInstallation(dir: string): Promise<Installation> {
  return loadInstallation(folderReader(dir));
}

/** Writes nothing unless the policy is valid afterwards. */
export async function changePolicy(dir: string, edits: PolicyEdits): Promise<Installation> {
  const read = folderReader(dir);
  await readWorkingInstallation(dir);
  const text = editPolicy(read(POLICY_PATH) ?? '', edits);
  const installation = await loadInstallation((path) => (path === POLICY_PATH ? text : read(path)));
  writeWhole(join(dir, POLICY_PATH), text);
  return installation;
}

export const TAKES_EFFECT = 'It counts once it is committed to the default branch.';
