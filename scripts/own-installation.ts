import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Change,
  diffInstall,
  GENERATED_PATH,
  loadProfile,
  type PlannedFile,
  planInstall,
  RUNTIME_DIR,
  readGeneratedList,
} from '../packages/core/src/index.ts';
import { openRuntime, PACKAGE_ROOT, PROFILES_DIR, VERSION } from '../packages/install/src/package-files.ts';
import { installedIn } from '../packages/install/src/upgrade/installed.ts';
import { ghActionsCompiler } from '../packages/substrate-github/src/index.ts';

const PROFILE = 'self-driving';

function isRuntimeCode({ path }: { path: string }): boolean {
  return path.startsWith(`${RUNTIME_DIR}/`) && !path.endsWith('/action.yml');
}

function readCommittedCode(): PlannedFile[] {
  const { files } = readGeneratedList(readFileSync(join(PACKAGE_ROOT, GENERATED_PATH)));
  return files
    .filter(isRuntimeCode)
    .map(({ path, ownership }) => ({ path, ownership, content: readFileSync(join(PACKAGE_ROOT, path)) }));
}

/** What would bring this repository's installation up to date. Between releases it keeps its runtime, which is large. */
export async function ownChanges(runtime: 'committed' | 'built'): Promise<Change[]> {
  const keeps = runtime === 'committed';
  const plan = planInstall({
    loaded: await loadProfile(join(PROFILES_DIR, PROFILE)),
    compiler: ghActionsCompiler(openRuntime),
    version: (keeps && installedIn(PACKAGE_ROOT)?.version) || VERSION,
    dir: PACKAGE_ROOT,
    source: PROFILE,
  });
  const files = keeps ? [...plan.files.filter((file) => !isRuntimeCode(file)), ...readCommittedCode()] : plan.files;
  return diffInstall({ ...plan, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) }, PACKAGE_ROOT, {
    force: true,
  });
}
