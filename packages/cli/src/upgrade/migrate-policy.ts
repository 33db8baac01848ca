import { folderReader, POLICY_PATH, parseDataFile, valueAt } from '@open-autonomy/core';
import { editPolicy } from '../compile/policy-edits.ts';

export interface Migration {
  text: string;
  note: string;
}

/** The repository's policy in this release's spelling. Undefined when it has that already. */
export function migratePolicy(dir: string): Migration | undefined {
  const content = folderReader(dir)(POLICY_PATH);
  if (content === undefined) return undefined;
  const { data } = parseDataFile(POLICY_PATH, content);
  const egress = valueAt(data, ['gh-actions', 'egress']);
  if (!Array.isArray(egress)) return undefined;
  const hosts = valueAt(data, ['sandbox', 'allow_hosts']) ?? (egress.length > 0 ? egress : undefined);
  return {
    text: editPolicy(content, { 'gh-actions.egress': undefined, 'sandbox.allow_hosts': hosts }),
    note: "The policy's `gh-actions.egress` is now `sandbox.allow_hosts`. Add `defaults` to that list for the usual package registries, and `github.com` if your checks need it.",
  };
}
