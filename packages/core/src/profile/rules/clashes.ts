import type { Finding } from '../../diagnostics/diagnostic.ts';
import { quote } from '../../diagnostics/suggest.ts';
import {
  GENERATED_PATH,
  INSTALL_DIR,
  MANIFEST_PATH,
  nameWorkflow,
  POLICY_PATH,
  RUNTIME_DIR,
  SHARED_WORKFLOWS,
  WORKFLOWS_DIR,
} from '../../paths.ts';
import type { DraftProfile } from '../draft.ts';
import type { ProfileFile } from '../profile-files.ts';

const OURS = [
  MANIFEST_PATH,
  GENERATED_PATH,
  POLICY_PATH,
  RUNTIME_DIR,
  `${INSTALL_DIR}/.gitattributes`,
  `${INSTALL_DIR}/README.md`,
];

function listFolders(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** Two files cannot share a path, on systems that ignore letter case too, and a file cannot also be a folder. */
export function clashes({ agents }: DraftProfile, files: readonly ProfileFile[]): Finding[] {
  const workflows = [
    ...SHARED_WORKFLOWS,
    ...agents.filter(({ kind }) => kind !== 'human').map(({ name }) => nameWorkflow(name)),
  ];
  const ours = new Set([...OURS, ...workflows.map((file) => `${WORKFLOWS_DIR}/${file}`)]);
  const taken = new Map<string, string>();
  const folders = new Map<string, string>();
  function take(path: string): void {
    taken.set(path.toLowerCase(), path);
    for (const folder of listFolders(path.toLowerCase())) folders.set(folder, path);
  }
  ours.forEach(take);

  return files.flatMap(({ path, origin }): Finding[] => {
    const lower = path.toLowerCase();
    const other = folders.get(lower) ?? [lower, ...listFolders(lower)].map((key) => taken.get(key)).find(Boolean);
    if (other === undefined) {
      take(path);
      return [];
    }
    const whose = ours.has(other) ? ', which the compiler writes' : '';
    const message =
      other === path
        ? `the compiler writes ${quote(path)} itself`
        : `${quote(path)} clashes with ${quote(other)}${whose}`;
    const hint =
      other === POLICY_PATH
        ? 'to seed the policy, put a policy.yml beside ir.yml'
        : 'give it a name that differs by more than letter case';
    return [{ rule: 'path-clash', message, hint, path: origin }];
  });
}
